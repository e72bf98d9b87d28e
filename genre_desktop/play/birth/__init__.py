"""The pregnancy tracker: what happens to a pregnancy in a campaign."""
