"""Writes each Lua script that the installed client libraries contain into a directory: extract.py INSTALLED OUTPUT_DIRECTORY."""
import ast
import re
import struct
import subprocess
import sys
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path

GO_MODULES = (
    "github.com/bsm/redislock",
    "github.com/go-redsync/redsync/v4",
    "github.com/hibiken/asynq",
    "github.com/redis/rueidis",
    "github.com/valkey-io/valkey-go",
)
REDIS_CALL_PATTERN = re.compile(r"redis\.p?call")
# A fragment that the library completes at run time, by concatenation, formatting or a template.
FRAGMENT_PATTERN = re.compile(r"\x01|\$\{|\{\$|%\(\w+\)s|\{\w+\}\s*$", re.M)


def extract_java_strings(data: bytes) -> Iterator[str]:
    sizes = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
    remaining_count, offset = struct.unpack_from(">H", data, 8)[0] - 1, 10
    while remaining_count > 0:
        tag = data[offset]
        size = 2 + struct.unpack_from(">H", data, offset + 1)[0] if tag == 1 else sizes[tag]
        if tag == 1:
            yield data[offset + 3 : offset + 1 + size].decode(errors="replace")
        remaining_count, offset = remaining_count - (2 if tag in (5, 6) else 1), offset + 1 + size


def find_python_fragments(nodes: list[ast.AST]) -> set[ast.AST]:
    """Returns the nodes that are part of a longer string: of an f-string, or as the right operand of + or %."""
    fragments = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    operands = {node.right for node in nodes if isinstance(node, ast.BinOp)}
    attributes = {operand.attr for operand in operands if isinstance(operand, ast.Attribute)}
    assigned = {node.value for node in nodes if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in attributes}
    return fragments | operands | assigned


def extract_strings(name: str, data: bytes) -> Iterator[str]:
    if name.endswith(".class"):
        yield from extract_java_strings(data)
    elif name.endswith(".lua"):
        yield data.decode()
    elif name.endswith(".py"):
        nodes = list(ast.walk(ast.parse(data)))
        fragments = find_python_fragments(nodes)
        yield from (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str) and n not in fragments)
    elif name.endswith((".js", ".go")):
        yield from re.findall(r"[=(]\s*`([^`]*)`", data.decode())
    elif name.endswith(".php"):
        yield from re.findall(r"<<<'LUA'\n(.*?)\n\s*LUA;", data.decode(), re.S)
        yield from re.findall(r"\$script = '([^']*)';", data.decode())


def read_files(root: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(root.rglob("*")):
        if path.suffix == ".jar":
            with zipfile.ZipFile(path) as jar:
                yield from ((f"{path.stem}/{name}", jar.read(name)) for name in jar.namelist())
        elif path.is_file() and not re.search(r"_test\.go$|/tests?/|/driver\.|/newest/", str(path)):
            yield re.sub(r".*/(site-packages|node_modules|php|github\.com)/", "", str(path)), path.read_bytes()


def main(installed: Path, output_directory: Path) -> None:
    warnings.simplefilter("ignore")
    list_modules = ["go", "list", "-m", "-f", "{{.Dir}}", *GO_MODULES]
    go_directories = subprocess.check_output(list_modules, cwd=installed / "go", text=True).splitlines()
    seen = set()
    for root in (installed, *map(Path, go_directories), Path("/usr/share/php")):
        for name, data in read_files(root):
            for number, text in enumerate(extract_strings(name, data) if b"redis." in data or name.endswith(".lua") else ()):
                if text not in seen and (name.endswith(".lua") or (REDIS_CALL_PATTERN.search(text) and not FRAGMENT_PATTERN.search(text))):
                    seen.add(text)
                    path = output_directory / (name if name.endswith(".lua") else f"{name}-{number}.lua")
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_text(text)


main(*map(Path, sys.argv[1:]))
