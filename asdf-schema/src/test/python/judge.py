"""Prints Python asdf's verdicts on the real files and on seeded mutations of their valid trees.

Usage: judge.py CORPUS OUT COUNT. Each line has a path, the verdict with every official schema,
the verdict with the core schemas alone, and what was changed, separated by tabs.
"""

import random
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import asdf
import yaml
from asdf._core._validators import ndarray
from asdf.extension import Extension, ExtensionManager, SerializationContext, TagDefinition
from asdf.schema import FILL_DEFAULTS, get_validator
from asdf.yamlutil import load_tree

CORE = "tag:stsci.edu:asdf/core/"
SMALL_TREE = 300
VALUES = [
    *("0", "-1", "7", "1.5", "true", "null", "text", "'*'", "'12'", "big", "float16", "int8"),
    *("2020-01-02", "2020-01-02 03:04:05", "[]", "[1, 2]", "[-1]", "[0]", "[[1], [a]]", "{}"),
    *("[ascii, 3]", "[utf8, 3]", "{name: a}", "[{name: a}]", "[{datatype: int8}]", "{$ref: '#'}"),
    *(f"!<{CORE}complex-1.0.0> {text}" for text in ("1+2j", "(nan-infi)", "1.", "(1j", "1j+2")),
    *(f"!<{CORE}ndarray-1.0.0> {data}" for data in ("[true]", "[[1.5]]")),
]
KEYS = ["source", "data", "mask", "offset", "strides", "time", "software", "package", "unit", "x"]


def register(folder: Path) -> list[TagDefinition]:
    """Makes the folder the only source of schemas, and returns the tags of its manifests."""
    resources: dict[str, bytes] = {}
    tags: dict[str, TagDefinition] = {}
    for path in sorted(folder.rglob("*.yaml")):
        text = path.read_bytes()
        if found := re.search(rb"^id: *[\"']?([^\s\"']+)", text, re.MULTILINE):
            resources[found[1].decode()] = text
        if b"\nextension_uri:" in text:
            for item in yaml.load(text, yaml.CSafeLoader).get("tags", []):
                tag = {"tag_uri": item} if isinstance(item, str) else item
                uri = tag["tag_uri"]
                tags[uri] = TagDefinition(uri, schema_uris=tag.get("schema_uri"))
    config = asdf.get_config()
    for mapping in list(config.resource_mappings):
        if not any("json-schema.org" in uri for uri in mapping):
            config.remove_resource_mapping(mapping)
    config.add_resource_mapping(resources)
    return list(tags.values())


class Judge:
    def __init__(self, tags: list[TagDefinition]) -> None:
        keywords = [
            ndarray.NdimValidator(),
            ndarray.MaxNdimValidator(),
            ndarray.DatatypeValidator(),
        ]
        members = {"extension_uri": "asdf://example.org/all", "tags": tags, "validators": keywords}
        self.manager = ExtensionManager([type("Tags", (Extension,), members)()])
        self.file = asdf.AsdfFile()
        self.file._extension_manager = self.manager

    def verdict(self, text: bytes) -> str:
        context = SerializationContext("1.6.0", self.manager, None, None)
        try:
            tree = load_tree(text)
            options = {"ctx": self.file, "_serialization_context": context}
            if not re.search(rb"^#ASDF_STANDARD 1\.[6-9]", text, re.MULTILINE):
                get_validator(validators=FILL_DEFAULTS, **options).validate(tree)
            return "invalid" if list(get_validator(**options).iter_errors(tree)) else "valid"
        except Exception as error:
            print(repr(error)[:200], file=sys.stderr)
            return "unjudged"


def tree_text(path: Path) -> bytes:
    found = re.match(rb"(#[^\n]*\s+)+%YAML.*?\n\.\.\.\r?(\n|$)", path.read_bytes(), re.DOTALL)
    return found[0] if found else b"{}"


def nodes(root: Any) -> Iterator[Any]:
    seen, waiting = set(), [root]
    while waiting:
        node = waiting.pop()
        if id(node) not in seen:
            seen.add(id(node))
            yield node
            if isinstance(node, yaml.MappingNode):
                waiting.extend(value for _, value in node.value)
            elif isinstance(node, yaml.SequenceNode):
                waiting.extend(node.value)


def is_small(root: Any) -> bool:
    return all(count < SMALL_TREE for count, _ in enumerate(nodes(root)))


def mutate(root: Any, rng: random.Random) -> str:
    """Removes, replaces or adds one value, or changes a tag."""
    collections = [node for node in nodes(root) if isinstance(node, yaml.CollectionNode)]
    node = rng.choice([root, rng.choice(collections)])
    text = rng.choice(VALUES)
    value = yaml.compose(text)
    is_map = isinstance(node, yaml.MappingNode)
    action = rng.choice(["remove", "replace", "replace", "add", "retag"]) if node.value else "add"
    at = rng.randrange(max(1, len(node.value)))
    key = node.value[at][0].value if is_map and node.value else at
    if action == "remove":
        del node.value[at]
    elif action == "replace":
        node.value[at] = (node.value[at][0], value) if is_map else value
    elif action == "add":
        key = rng.choice(KEYS)
        node.value.append((yaml.compose(key), value) if is_map else value)
    else:
        text = node.tag = rng.choice([CORE + "ndarray-1.1.0", rng.choice(collections).tag + "1"])
    return f"{action} {key} {text}"


def main(corpus: Path, out: Path, count: int) -> None:
    tags = register(corpus / "schemas")
    full, core = Judge(tags), Judge([tag for tag in tags if tag.tag_uri.startswith(CORE)])
    known = {tag.tag_uri for tag in tags}
    samples: dict[str, list[Any]] = {}
    real = sorted((corpus / "real").rglob("*.asdf"))
    for path in real + sorted((corpus / "standard").glob("**/1.[36].0/*.asdf")):
        text = tree_text(path)
        verdict = full.verdict(text)
        print(path, verdict, core.verdict(text), "unchanged", sep="\t")
        if verdict == "valid" and len(text) < 100_000:
            for node in nodes(yaml.compose(text, yaml.CSafeLoader)):
                if node.tag in known and isinstance(node, yaml.CollectionNode):
                    samples.setdefault(node.tag, []).append(node)
    small = [
        group for tag in sorted(samples) if (group := list(filter(is_small, samples[tag][:50])))
    ]
    small_core = [group for group in small if group[0].tag.startswith(CORE)]
    rng = random.Random(5)
    made = 0
    while made < count:
        node = rng.choice(rng.choice(small if made % 2 else small_core))
        node = yaml.compose(yaml.serialize(node), yaml.CSafeLoader)
        change = f"{node.tag}: {mutate(node, rng)}"
        root = yaml.MappingNode("tag:yaml.org,2002:map", [(yaml.compose("node"), node)])
        header = f"#ASDF 1.0.0\n#ASDF_STANDARD {rng.choice(['1.5.0', '1.6.0'])}\n"
        text = (header + yaml.serialize(root, version=(1, 1), explicit_end=True)).encode()
        verdicts = full.verdict(text), core.verdict(text)
        if "unjudged" not in verdicts:
            path = out / f"{made}.asdf"
            path.write_bytes(text)
            print(path, *verdicts, change, sep="\t")
            made += 1


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
