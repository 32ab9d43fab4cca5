"""Mistakes in Lua that only another Redis than the tests' would show."""

import importlib
import pkgutil
import re

import canfield_race
from canfield_race.storage.client import Lua

MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(canfield_race.__path__, "canfield_race.")
]
SCRIPTS = [each.source for module in MODULES for each in vars(module).values() if type(each) is Lua]


def formats_an_integer(source):
    return re.search(r"format\(\s*['\"][^'\"]*%\d*[dixXou]", source)


def keys_from_arguments(source):
    """The keys of its commands that are made of ``ARGV``, directly or through a local."""
    named = re.findall(r"redis\.p?call\([^,()]+, ([^,()]+)", source)
    arguments = {"ARGV"}
    for names, values in re.findall(r"local ([\w, ]+) = (.*)", source):
        pairs = zip(names.split(", "), values.split(", "), strict=False)
        arguments |= {name for name, value in pairs if re.match(r"(\w+\(|\{\w+\()?ARGV", value)}
    return [key for key in named if ".." in key or re.match(r"\w*", key)[0] in arguments]


def test_no_script_formats_an_integer_which_has_32_bits_on_a_32_bit_redis():
    assert formats_an_integer("string.format('(%d', score)")
    assert len(SCRIPTS) > 15
    assert [source for source in SCRIPTS if formats_an_integer(source)] == []


def test_every_script_declares_its_keys_as_clusters_and_their_proxies_need():
    careless = "local a, b = KEYS[1], ARGV[1] redis.call('DEL', b) redis.call('GET', ARGV[2])"
    assert keys_from_arguments(careless) == ["b", "ARGV[2]"]
    assert [key for source in SCRIPTS for key in keys_from_arguments(source)] == []
