"""Looking after the stored data as a whole: backups, restores and migrations."""

from importlib import import_module
from pathlib import Path

# Maintenance works on every kind of key, and importing a store is what declares its kinds.
_PACKAGE = Path(__file__).parents[1]
for _store in sorted([*_PACKAGE.rglob("store.py"), *_PACKAGE.rglob("*_store.py")]):
    import_module(".".join(_store.relative_to(_PACKAGE.parent).with_suffix("").parts))
