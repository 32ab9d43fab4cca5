"""The edge: FastAPI routes and sockets."""
