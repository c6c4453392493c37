"""python -m tests.translations    updates resources/translations, and lists what is untranslated"""

import sys

from desktop.words import FOLDER
from tests.translations import TRANSLATED, messages, update

update(FOLDER)
missing = [
    f"quire_{code}.ts: {source!r}"
    for code in TRANSLATED
    for (_, source, _), translation in messages(FOLDER / f"quire_{code}.ts").items()
    if not translation
]
print("\n".join(missing) or "Everything is translated.")
sys.exit(bool(missing))
