"""What crosses the network, as models shared with the clients. Pure."""
