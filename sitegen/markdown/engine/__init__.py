"""markdown-it's parser, made fast. Only this package may touch a library's internals."""
