class NcdxError(ValueError):
    """An ncdx block cannot be read, or cannot be written with the given options."""
