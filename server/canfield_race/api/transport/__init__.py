"""Connections and worker processes. Only this folder touches uvicorn's internals."""
