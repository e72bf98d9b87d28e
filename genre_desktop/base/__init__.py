"""What every other part builds on: records, messages, modifiers, house rules and time."""
