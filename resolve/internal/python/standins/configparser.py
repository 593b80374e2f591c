from typing import Any


class SectionProxy:
    def __init__(self, parser: "ConfigParser", name: str) -> None:
        self.parser = parser
        self.name = name

    def __getitem__(self, key: str) -> Any:
        return self.parser.values(self.name)[self.parser.optionxform(key)]

    def __setitem__(self, key: str, value: Any) -> None:
        self.parser.set(self.name, key, value)

    def __contains__(self, key: str) -> bool:
        return self.parser.has_option(self.name, key)

    def get(self, key: str, fallback: Any = None, **options: Any) -> Any:
        return self.parser.get(self.name, key, fallback=fallback)

    def items(self) -> Any:
        return self.parser.items(self.name)

    def keys(self) -> Any:
        return self.parser.options(self.name)


class ConfigParser:
    def __init__(self, *args: Any, interpolation: Any = None, allow_no_value: bool = False, strict: bool = True, **options: Any) -> None:
        self.content = unknown if args or options else {"DEFAULT": {}}

    def optionxform(self, key: str) -> str:
        return key.lower()

    def read(self, filenames: Any, encoding: Any = None) -> Any:
        for name in [filenames] if isinstance(filenames, str) else filenames:
            self.read_file(open(name))
        return unknown

    def read_file(self, f: Any, source: Any = None) -> None:
        self.read_string(f.read())

    readfp = read_file

    def read_string(self, string: str, source: Any = None) -> None:
        self.read_dict(_sections(string))

    def read_dict(self, dictionary: Any, source: Any = None) -> None:
        if dictionary is None:
            self.content = unknown
            return
        for section, values in dictionary.items():
            self[section] = {**self.content.get(section, {}), **values}

    def values(self, section: str) -> Any:
        return {**self.content["DEFAULT"], **self.content[section]}

    def __getitem__(self, section: str) -> Any:
        return SectionProxy(self, section)

    def __setitem__(self, section: str, values: Any) -> None:
        self.content[section] = {self.optionxform(key): value for key, value in values.items()}

    def __contains__(self, section: str) -> bool:
        return section in self.content

    has_section = __contains__

    def add_section(self, section: str) -> None:
        self[section] = {}

    def set(self, section: str, option: str, value: Any) -> None:
        self.content[section][self.optionxform(option)] = value

    def sections(self) -> list[str]:
        return [name for name in self.content if name != "DEFAULT"]

    def options(self, section: str) -> Any:
        return self.values(section).keys()

    def items(self, section: str = unknown, **options: Any) -> Any:
        return self.values(section).items()

    def has_option(self, section: str, option: str) -> bool:
        return section in self and self.optionxform(option) in self.values(section)

    def get(self, section: str, option: str, fallback: Any = unknown, **options: Any) -> Any:
        return self[section][option] if self.has_option(section, option) else fallback

    def getboolean(self, section: str, option: str, fallback: Any = unknown, **options: Any) -> Any:
        if not self.has_option(section, option):
            return fallback
        return self[section][option].lower() in ("1", "yes", "true", "on")


RawConfigParser = SafeConfigParser = ConfigParser
