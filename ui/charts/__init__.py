"""Charts of odds, and the calculator that feeds them without holding up the window."""
