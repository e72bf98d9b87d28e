"""How the app looks and speaks on this computer. Unset, each follows the system."""

from PySide6.QtCore import QLibraryInfo, QLocale, QSettings, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from genre_desktop.base import language
from ui import theme

TEXT_SIZES = (8.0, 8.5, 9.0, 9.5, 10.5, 11.5, 13.0, 15.0)
USUAL_TEXT_SIZE = 9.5
_NORWEGIAN = {"no": "nb", "nn": "nb"}


def language_code(settings: QSettings) -> str:
    system = (name.split("-")[0] for name in QLocale.system().uiLanguages())
    wanted = (str(settings.value("language", "")), *(_NORWEGIAN.get(it, it) for it in system))
    return next((code for code in wanted if code in language.LANGUAGES), "en")


def text_size(settings: QSettings) -> float:
    saved = str(settings.value("text_size"))
    return next((size for size in TEXT_SIZES if str(size) == saved), USUAL_TEXT_SIZE)


def apply_look(settings: QSettings) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = {"light": False, "dark": True}.get(str(settings.value("theme")), system_is_dark)
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme.apply(app, dark=dark, text_size=text_size(settings))


def apply(app: QApplication, settings: QSettings) -> None:
    """Once, before any widget is built."""
    code = language_code(settings)
    language.use(code)
    QLocale.setDefault(QLocale(code))
    if code != "en":
        # Qt's own dialogs come in Nynorsk but not in Bokmål.
        dialogs = QTranslator(app)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if dialogs.load(f"qtbase_{'nn' if code == 'nb' else code}", folder):
            app.installTranslator(dialogs)
    apply_look(settings)
    app.styleHints().colorSchemeChanged.connect(lambda: apply_look(settings))
