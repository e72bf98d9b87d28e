"""The Mørkalder sheet."""
