"""Mørkalder: sum a pool of d6 and add the plusses."""
