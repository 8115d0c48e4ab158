#!/usr/bin/env python3
"""check_units.py BUILD_DIRECTORY: runs clang-tidy on each unity translation unit, and compiles each file alone.

A unity build and its precompiled headers hide a missing include, and let a declaration at file scope leak into the next
file. So every .cpp and .h file is also compiled alone. A group of files shares a precompiled header, which contains only
headers that every file of the group includes anyway, and so hides nothing.

A check that has passed is skipped until its command, its tool, .clang-tidy or any file that it includes has changed.
The cache is keyed by contents and not by location, so all checkouts share it.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, reduce
from operator import and_
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
SOURCE_DIRECTORIES = ("app", "core", "ui", "tests")
CACHE_DIRECTORY = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lockscope" / "lint"
CLANG = "clang++-22"
CLANG_TIDY = "clang-tidy-22"
CLANG_SCAN_DEPS = "clang-scan-deps-22"
# The time to precompile a header, as a multiple of the time to parse it.
PRECOMPILE_COST = 2

type Flags = tuple[str, ...]


@dataclass(frozen=True)
class Check:
    path: Path
    flags: Flags
    is_tidy: bool

    def build_command(self) -> list[str]:
        if self.is_tidy:
            return [CLANG_TIDY, "--quiet", f"--config-file={ROOT}/.clang-tidy", str(self.path), "--", *self.flags]
        if self.path.suffix == ".h":  # As a header, whose templates are not instantiated.
            return [CLANG, *self.flags, "-w", "-fno-pch-instantiate-templates", "-xc++-header", str(self.path), "-o", os.devnull]
        return [CLANG, *self.flags, "-fsyntax-only", "-w", "-xc++", str(self.path)]


def run_tool(*command: str) -> str:
    return subprocess.run(command, check=True, text=True, input="", stdout=subprocess.PIPE).stdout


@cache
def find_standard_library(compiler: str) -> Flags:
    """The flags that make clang use the C++ headers of `compiler`, and not those of the system's GCC."""
    log = subprocess.run([compiler, "-xc++", "-E", "-v", os.devnull], check=True, text=True, capture_output=True).stderr
    directories = re.findall(r"^ (/\S*/c\+\+\S*)$", log, re.MULTILINE)
    return ("-nostdinc++", *(f"-isystem{Path(directory).resolve()}" for directory in directories))


def is_source(path: Path, build_directory: Path) -> bool:
    return path.is_relative_to(ROOT) and not path.is_relative_to(build_directory)


def list_checks(build_directory: Path) -> list[Check]:
    tidy_checks: list[Check] = []
    flags_by_source: dict[Path, Flags] = {}
    for entry in json.loads((build_directory / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        members = [unit]
        if unit.parent.name == "Unity":
            members = [ROOT / name for name in re.findall(r'^#include "(.+)"', unit.read_text(), re.MULTILINE)]
        sources = [path for path in members if path.exists() and is_source(path.resolve(), build_directory)]
        if sources:
            compiler, *arguments = shlex.split(entry["command"])
            flags = (*arguments[: arguments.index("-o")], "-Wno-unknown-warning-option", *find_standard_library(compiler))
            tidy_checks.append(Check(unit, flags, is_tidy=True))
            flags_by_source |= dict.fromkeys(sources, flags)

    for directory in SOURCE_DIRECTORIES:
        for source in sorted((ROOT / directory).rglob("*.cpp")):
            if source not in flags_by_source:
                sys.exit(f"{source} is not in {build_directory}/compile_commands.json.")
        for header in sorted((ROOT / directory).rglob("*.h")):
            nearest = next(
                source for parent in header.parents for source in sorted(parent.rglob("*.cpp")) if source in flags_by_source
            )
            flags_by_source[header] = flags_by_source[nearest]
    return tidy_checks + [Check(path, flags, is_tidy=False) for path, flags in flags_by_source.items()]


def scan_dependencies(checks: Iterable[Check], build_directory: Path) -> dict[Path, list[str]]:
    """Every file that each check reads, system headers included. A file that does not preprocess is left out."""
    database = build_directory / "scan_commands.json"
    commands = [
        {"directory": str(ROOT), "file": str(check.path), "arguments": [CLANG, *check.flags, "-xc++", str(check.path)]}
        for check in checks
    ]
    database.write_text(json.dumps(commands))
    scan = [CLANG_SCAN_DEPS, f"--compilation-database={database}", "--format=experimental-full"]
    result = json.loads(subprocess.run(scan, check=False, text=True, capture_output=True).stdout or "{}")
    return {
        Path(command["input-file"]): command["file-deps"]
        for unit in result.get("translation-units", [])
        for command in unit["commands"]
    }


@cache
def hash_file(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def compute_cache_key(check: Check, dependencies: list[str], tool_version: str) -> str:
    inputs = [__file__, *dependencies, *([f"{ROOT}/.clang-tidy"] if check.is_tidy else [])]
    text = "\n".join([tool_version, *check.build_command(), *map(hash_file, inputs)])
    return hashlib.sha256(text.replace(str(ROOT), "").encode()).hexdigest()


def list_precompilable_headers(check: Check, dependencies: list[str]) -> list[str]:
    """In inclusion order: the public headers of Qt and the standard library, which have no suffix, and the project's
    headers. clang-tidy must parse the latter itself."""
    return [
        path
        for path in dict.fromkeys(map(os.path.normpath, dependencies))
        if "." not in os.path.basename(path)
        or (not check.is_tidy and path.startswith(f"{ROOT}/") and path.endswith(".h") and path != str(check.path))
    ]


def group_by_headers(masks: dict[Check, int]) -> list[list[Check]]:
    """Splits the checks recursively by the header that saves the most parsing. `masks` has a bit for each header."""
    common_count = reduce(and_, masks.values()).bit_count()
    best_saving, best_subset = 0, []
    for bit in range(max(masks.values()).bit_length()):
        if subset := [check for check, mask in masks.items() if mask >> bit & 1]:
            header_count = reduce(and_, map(masks.get, subset)).bit_count()
            saving = len(subset) * (header_count - common_count) - PRECOMPILE_COST * header_count
            if saving > best_saving:
                best_saving, best_subset = saving, subset
    if not best_subset:
        return [list(masks)]
    remainder = {check: mask for check, mask in masks.items() if check not in best_subset}
    return group_by_headers({check: masks[check] for check in best_subset}) + group_by_headers(remainder)


def group_checks(headers_by_check: dict[Check, list[str]]) -> list[list[Check]]:
    """The groups that share a precompiled header, largest first. The checks of a group have the same definitions."""
    bits: dict[str, int] = {}
    masks_by_kind: dict[tuple[bool | str, ...], dict[Check, int]] = {}
    for check, headers in headers_by_check.items():
        kind = (check.is_tidy, *(flag for flag in check.flags if flag.startswith("-D")))
        masks_by_kind.setdefault(kind, {})[check] = sum(1 << bits.setdefault(header, len(bits)) for header in headers)
    groups = [group for masks in masks_by_kind.values() for group in group_by_headers(masks)]
    return sorted(groups, key=lambda group: (group[0].is_tidy, len(group)), reverse=True)


def precompile_headers(headers: list[str], flags: Flags, directory: Path) -> list[str]:
    """Returns the flags that use the result, or no flags if the headers do not compile: the checks then report that."""
    source, output = directory / "common.h", directory / "common.pch"
    # A header that is included by its absolute path is a system header only if the including file is one.
    system_header = directory / "system.h"
    system_header.write_text("#pragma clang system_header\n" + "".join(f'#include "{header}"\n' for header in headers))
    source.write_text('#include "system.h"\n')
    command = [CLANG, *flags, "-w", "-fpch-instantiate-templates", "-xc++-header", str(source), "-o", str(output)]
    return ["-include-pch", str(output)] if subprocess.run(command, check=False, capture_output=True).returncode == 0 else []


def main() -> int:
    build_directory = Path(sys.argv[1]).resolve()
    checks = list_checks(build_directory)
    dependencies = scan_dependencies(checks, build_directory)
    tool_version = run_tool(CLANG, "--version").splitlines()[0]
    stamps = {
        check: CACHE_DIRECTORY / compute_cache_key(check, dependencies[check.path], tool_version)
        for check in checks
        if check.path in dependencies
    }
    pending = [check for check in checks if check not in stamps or not stamps[check].exists()]
    print(f"{len(pending)} of {len(checks)} checks have changed since they last passed.", flush=True)

    headers_by_check = {check: list_precompilable_headers(check, dependencies.get(check.path, [])) for check in pending}
    CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)

    def run_check(check: Check, extra_flags: list[str]) -> bool:
        command = check.build_command() + extra_flags
        result = subprocess.run(command, check=False, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if result.returncode != 0:
            print(f"FAILED: {command[0]} {check.path}\n{result.stdout}", flush=True)
        elif check in stamps:
            stamps[check].touch()
        return result.returncode == 0

    def run_group(group: list[Check]) -> int:
        """Returns the number of failures."""
        common = set.intersection(*(set(headers_by_check[check]) for check in group))
        headers = [header for header in headers_by_check[group[0]] if header in common]
        with TemporaryDirectory(dir=build_directory) as directory:
            flags = precompile_headers(headers, group[0].flags, Path(directory)) if len(group) > 1 else []
            return [run_check(check, flags) for check in group].count(False)

    with ThreadPoolExecutor(os.process_cpu_count()) as executor:
        failure_count = sum(executor.map(run_group, group_checks(headers_by_check)))
    print(f"Checks that failed: {failure_count}")
    return 1 if failure_count else 0


if __name__ == "__main__":
    sys.exit(main())
