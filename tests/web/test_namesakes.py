from canfield_race.features.players import rules as players_rules


def tags(node, function, *people):
    given = [{"player": player, "name": name} for player, name in people]
    return [person.get("tag") for person in node(function, given)]


def test_only_namesakes_are_tagged_whatever_their_case_or_width(node):
    people = ("11111", "Straße"), ("22222", "\uff33TRASSE"), ("33333", "Strase")
    assert tags(node, "toldApart", *people) == ["1111", "2222", None]
    assert tags(node, "withTags", *people) == ["1111", "2222", "3333"]


def test_a_tag_grows_until_it_is_unique(node):
    people = ("abcde100", "Ann"), ("abcde200", "Ann"), ("abcf0000", "Ann")
    assert tags(node, "toldApart", *people) == ["abcde1", "abcde2", "abcf"]


def test_a_ghost_is_its_owner_and_carries_their_tag(node):
    ghost = ("ghost-11111", "Ann")
    assert tags(node, "toldApart", ghost, ("11111", "Ann")) == [None, None]
    assert tags(node, "toldApart", ghost, ("22222", "Ann")) == ["1111", "2222"]


def test_a_joiner_or_a_selector_does_not_hide_a_namesake(node):
    people = ("11111", "李小龙"), ("22222", "李\ufe00小龙")
    assert tags(node, "toldApart", *people) == ["1111", "2222"]


def test_the_servers_spreadsheets_give_the_same_tags_as_the_pages(node):
    names = {"abcde100": "Straße", "abcde200": "\uff33TRASSE", "abcf0000": "stras\u200dse"}
    names |= {"11111": "Ann", "bot-1": "Bo", "bot-12": "Bo"}
    own = players_rules.tags(names)
    assert [own.get(player) for player in names] == tags(node, "toldApart", *names.items())
