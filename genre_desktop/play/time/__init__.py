"""The campaign's clock: passing time, game nights, and changes of date and calendar."""
