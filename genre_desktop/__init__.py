"""The rules, the dice and the campaign, with no Qt."""
