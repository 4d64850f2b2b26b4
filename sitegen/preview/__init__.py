"""The preview: a server on this machine that rebuilds on every save."""
