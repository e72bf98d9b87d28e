"""A campaign and its log as JSON."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from genre_desktop.base.messages import InputError, msg
from genre_desktop.base.records import Record
from genre_desktop.campaign.log import Entry
from genre_desktop.campaign.model import Campaign

VERSION = 1


class CampaignFile(Record, frozen=True):
    format: Literal["genre-desktop-campaign"]
    version: Literal[1]
    campaign: Campaign
    log: tuple[Entry, ...] = ()


def encode(campaign: Campaign, log: Iterable[Entry]) -> bytes:
    contents = CampaignFile("genre-desktop-campaign", 1, campaign, tuple(log))
    return msgspec.json.format(msgspec.json.encode(contents, order="deterministic")) + b"\n"


def read(path: Path) -> CampaignFile:
    try:
        contents = msgspec.json.decode(path.read_bytes(), type=CampaignFile)
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(
            msg("{file} cannot be read: {cause}", file=path.name, cause=str(error))
        ) from error
    contents.campaign.house.validate()
    return contents
