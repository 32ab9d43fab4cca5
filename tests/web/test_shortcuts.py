SHORTCUTS = ["d", "w", "z", "a", "1", "?", "+", "-", " ", "ctrl+z"]

# What the key types, where it is, the modifiers that are down, and the shortcut that it means.
PRESSES = {
    "Caps Lock": ("D", "KeyD", "", "d"),
    "Russian": ("\N{CYRILLIC SMALL LETTER VE}", "KeyD", "", "d"),
    "Russian with Caps Lock": ("Ц", "KeyW", "", "w"),
    "Russian undo": ("я", "KeyZ", "ctrl", "ctrl+z"),
    "Russian ?": ("?", "Digit7", "shift", "?"),
    "Greek": ("ς", "KeyW", "", "w"),
    "Hebrew": ("'", "KeyW", "", "w"),
    "Arabic ?": ("؟", "Slash", "shift", "?"),
    "Hindi vowel sign": ("\N{DEVANAGARI VOWEL SIGN AI}", "KeyW", "", "w"),
    "Korean input method": ("Process", "KeyD", "", "d"),
    "AZERTY W": ("w", "KeyZ", "", "w"),
    "AZERTY Q": ("q", "KeyA", "", None),
    "AZERTY 1": ("&", "Digit1", "", "1"),
    "AZERTY 1 with Shift": ("1", "Digit1", "shift", "1"),
    "AZERTY minus": ("-", "Digit6", "", "-"),
    "AZERTY ?": ("?", "KeyM", "shift", "?"),
    "Dvorak D": ("d", "KeyH", "", "d"),
    "Dvorak E": ("e", "KeyD", "", None),
    "Dvorak semicolon": (";", "KeyZ", "", None),
    "BÉPO": ("à", "KeyZ", "", None),
    "Brazilian ?": ("?", "KeyW", "ctrl alt altGr", "?"),
    "number pad": ("1", "Numpad1", "", "1"),
    "US !": ("!", "Digit1", "shift", None),
    "undo on a Mac": ("z", "KeyZ", "meta", "ctrl+z"),
    "redo": ("Z", "KeyZ", "ctrl shift", None),
    "bookmark": ("d", "KeyD", "ctrl", None),
    "address bar": ("d", "KeyD", "alt", None),
    "first tab": ("1", "Digit1", "ctrl", None),
}


def test_a_key_means_the_same_shortcut_on_every_layout(node):
    meant = node(
        """(presses, names) => presses.map(([key, code, down]) => {
          const press = { key, code, getModifierState: () => down.includes("altGr") };
          for (const name of ["shift", "ctrl", "meta", "alt"]) {
            press[`${name}Key`] = down.split(" ").includes(name);
          }
          return shortcutFor(press, Object.fromEntries(names.map((name) => [name, name])));
        })""",
        list(PRESSES.values()),
        SHORTCUTS,
    )
    assert dict(zip(PRESSES, meant, strict=True)) == {name: p[-1] for name, p in PRESSES.items()}
