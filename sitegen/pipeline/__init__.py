"""The order of a build's stages, what of it is cached, and how it is spread over the cores."""
