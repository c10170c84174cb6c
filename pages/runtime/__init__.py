"""The server around the pages: who may come in, their workspaces, memory and training runs."""
