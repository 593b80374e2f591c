class SectionProxy:
    def __init__(self, parser, name):
        self.parser = parser
        self.name = name

    def __getitem__(self, key):
        return self.parser.values(self.name)[self.parser.optionxform(key)]

    def __setitem__(self, key, value):
        self.parser.set(self.name, key, value)

    def __contains__(self, key):
        return self.parser.has_option(self.name, key)

    def get(self, key, fallback=None, **options):
        return self.parser.get(self.name, key, fallback=fallback)

    def items(self):
        return self.parser.items(self.name)

    def keys(self):
        return self.parser.options(self.name)


class ConfigParser:
    def __init__(self, *args, interpolation=None, allow_no_value=False, strict=True, **options):
        self.content = unknown if args or options else {"DEFAULT": {}}

    def optionxform(self, key):
        return key.lower()

    def read(self, filenames, encoding=None):
        for name in [filenames] if isinstance(filenames, str) else filenames:
            self.read_file(open(name))
        return unknown

    def read_file(self, f, source=None):
        self.read_string(f.read())

    readfp = read_file

    def read_string(self, string, source=None):
        self.read_dict(_sections(string))

    def read_dict(self, dictionary, source=None):
        if dictionary is None:
            self.content = unknown
            return
        for section, values in dictionary.items():
            self[section] = {**self.content.get(section, {}), **values}

    def values(self, section):
        return {**self.content["DEFAULT"], **self.content[section]}

    def __getitem__(self, section):
        return SectionProxy(self, section)

    def __setitem__(self, section, values):
        self.content[section] = {self.optionxform(key): value for key, value in values.items()}

    def __contains__(self, section):
        return section in self.content

    has_section = __contains__

    def add_section(self, section):
        self[section] = {}

    def set(self, section, option, value):
        self.content[section][self.optionxform(option)] = value

    def sections(self):
        return [name for name in self.content if name != "DEFAULT"]

    def options(self, section):
        return self.values(section).keys()

    def items(self, section=unknown, **options):
        return self.values(section).items()

    def has_option(self, section, option):
        return section in self and self.optionxform(option) in self.values(section)

    def get(self, section, option, fallback=unknown, **options):
        return self[section][option] if self.has_option(section, option) else fallback

    def getboolean(self, section, option, fallback=unknown, **options):
        if not self.has_option(section, option):
            return fallback
        return self[section][option].lower() in ("1", "yes", "true", "on")


RawConfigParser = SafeConfigParser = ConfigParser
