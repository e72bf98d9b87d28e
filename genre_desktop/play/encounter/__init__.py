"""Running a fight: by the second in HackMaster, and in rounds in the other systems."""
