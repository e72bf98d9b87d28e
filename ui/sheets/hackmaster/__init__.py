"""The HackMaster sheet."""
