def test_a_value_in_a_sentence_is_isolated_once_and_loses_only_piled_up_marks(node):
    club = "نادي الورق"
    kept = ["Ann", "Nguyễn", "བསྒྲུབས", "ที่นี่", "👩\u200d❤\ufe0f\u200d👨", "\u2068علي\u2069 #1234"]
    shown = dict(zip(kept, kept, strict=True)) | {
        club: f"\u2068{club}\u2069",
        "x" + "\u0301\u034f" * 20 + "y": "x\u0301\u034fy",
        "ก" + "\u0e47" * 20: "ก" + "\u0e47" * 4,
    }
    say = "(name) => i18n._({ id: 'left', message: '{name} left', values: { name } })"
    said = node(f"(names) => names.map({say})", list(shown))
    assert said == [f"{name} left" for name in shown.values()]
