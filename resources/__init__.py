"""Files that ship with the app: rule tables, examples, icons and translations."""

from pathlib import Path

ROOT = Path(__file__).parent
