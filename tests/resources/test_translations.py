import re
import runpy
from gettext import GNUTranslations
from io import BytesIO

import pytest

import resources
from genre_desktop.base import language
from genre_desktop.base.messages import msg

TOOL = runpy.run_path(str(resources.ROOT.parent / "packaging/translations.py"))
each_language = pytest.mark.parametrize("code", TOOL["CODES"])


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return set(re.findall(r"\{[\w:+]+}", text))


@pytest.fixture(scope="module")
def texts():
    return {forms(message.id) for message in TOOL["template"]() if message.id}


@each_language
def test_every_text_is_translated_and_no_other(code, texts):
    catalogue = TOOL["translations"](code)
    assert {forms(it.id) for it in catalogue if it.id and all(forms(it.string))} == texts


@each_language
def test_a_translation_has_the_placeholders_of_its_text(code):
    for message in TOOL["translations"](code):
        for text, translation in zip(forms(message.id), forms(message.string), strict=True):
            assert not text or placeholders(translation) == placeholders(text), text


@each_language
def test_the_compiled_catalogue_is_up_to_date(code):
    shipped = (TOOL["FOLDER"] / f"{code}.mo").read_bytes()
    fresh = TOOL["compiled"](TOOL["translations"](code))
    assert GNUTranslations(BytesIO(shipped))._catalog | {"": ""} == GNUTranslations(
        BytesIO(fresh)
    )._catalog | {"": ""}


@each_language
def test_words_numbers_and_dice_are_local(code):
    language.use(code)
    try:
        assert str(msg("House rules")) != "House rules"
        assert language.percent(0.025) == "2,5 %"
        assert language.notation("round(4d6dl1/2)+dF") == "round(4T6dl1/2)+TF"
    finally:
        language.use("en")
