"""Change a Word document that any word processor has saved, and leave the rest of it as it is.

This uses minidom, since ElementTree renames the prefixes of XML, which Word then refuses.
"""

from __future__ import annotations

import re
import zlib
from typing import Any, Iterator
from xml.dom.minidom import parseString

from course.hand_in.word_file import NAMESPACES, numbered, override, styles_xml
from course.support.spreadsheets import LINKS, SCHEMAS

BLOCKS = ("w:p", "w:tbl", "w:sdt")  # paragraphs, tables, and such as the table of contents
MORE_THAN_TEXT = {
    "w:tr", "w:tc", "w:br", "w:drawing", "wps:wsp", "pic:pic", "w:pict", "w:object", "m:oMath",
    "w:hyperlink", "w:fldChar", "w:sym", "w:commentReference", "w:footnoteReference",
    "w:endnoteReference", "w:sectPr",
}  # fmt: skip
STYLES, CUSTOM = "word/styles.xml", "docProps/custom.xml"
TYPES = f'xmlns:vt="{SCHEMAS}/officeDocument/2006/docPropsVTypes"'
USER_DEFINED = "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"  # the format of every custom property
MAX_PROPERTY = 250  # characters; Word keeps 255
Element = Any


def parse(xml: bytes | str) -> Element:
    return parseString(xml).documentElement


def elements_of(xml: str) -> list[Element]:
    return [each for each in parse(f"<all {NAMESPACES}>{xml}</all>").childNodes if each.localName]


def inside(element: Element) -> Iterator[Element]:
    """Yield all the nodes in an element, but not a drawing's second form for older readers."""
    for child in element.childNodes:
        if child.nodeName != "mc:Fallback":
            yield child
            yield from inside(child)


def text_of(element: Element) -> str:
    pieces = [each for each in inside(element) if each.nodeName == "w:t"]
    return "".join(node.data for each in pieces for node in each.childNodes)


def remove_start(element: Element, start: str) -> None:
    """Remove these words, if an element's text begins with them."""
    left = len(start) if text_of(element).startswith(start) else 0
    for piece in [each for each in inside(element) if each.nodeName == "w:t"]:
        for node in piece.childNodes:
            node.data, left = node.data[left:], max(0, left - len(node.data))


def extras_of(element: Element) -> list[str]:
    return sorted(each.nodeName for each in inside(element) if each.nodeName in MORE_THAN_TEXT)


def fingerprint(block: Element) -> str:
    """Sum up what a block holds. Saving it in another program does not change that; typing does.

    An empty paragraph has "".
    """
    content = "".join([*text_of(block).split(), *extras_of(block)])
    return f"{zlib.crc32(content.encode()):x}" if content else ""


def value_in(element: Element, tag: str) -> str:
    found = element.getElementsByTagName(tag)
    return str(found[0].getAttribute("w:val")) if found else ""


def styles_in(root: Element) -> dict[str, Element]:
    """Return the styles by their ids, which may differ: Word in Chinese makes "Heading1" a "1"."""
    return {each.getAttribute("w:styleId"): each for each in root.getElementsByTagName("w:style")}


class WordDocument:
    """The files in a document's zip, and the XML of its body and styles."""

    def __init__(self, parts: dict[str, bytes]) -> None:
        """Raise LookupError or ExpatError if they are not those of a document."""
        self.parts = dict(parts)
        self.name = [name for name in parts if re.fullmatch(r"word/document\d*\.xml", name)][0]  # noqa: RUF015
        self.root, self.styles = parse(parts[self.name]), parse(parts[STYLES])
        self.body = self.root.getElementsByTagName("w:body")[0]
        for name, address in re.findall(r'(\S+)="(.*?)"', NAMESPACES):
            if self.root.getAttribute(name) not in ("", address):
                raise LookupError(name)  # such as "Strict Open XML"
            self.root.setAttribute(name, address)
        styles = styles_in(self.styles)
        self.style_names = {key: value_in(styles[key], "w:name").lower() for key in styles}
        self.our_styles = self.add_our_styles()
        numbers = re.findall(rb'Pr [^>]*?\bid="(\d+)"', parts[self.name])
        self.free_number = max(map(int, numbers), default=0) + 1  # for a shape

    def add_our_styles(self) -> dict[str, str]:
        """Add those that the document lacks. Return the id that each of ours has in it."""
        ids, known = {}, {name: key for key, name in self.style_names.items()}
        for key, style in styles_in(parse(styles_xml())).items():
            name = value_in(style, "w:name").lower()
            ids[key] = known.get(name, f"Tetris{key}")
            if name not in known:
                style.setAttribute("w:styleId", ids[key])
                for each in style.childNodes:
                    if each.nodeName in ("w:basedOn", "w:next"):
                        each.setAttribute("w:val", ids["Normal"])
                self.styles.appendChild(style)
                self.style_names[ids[key]] = name
        return ids

    def blocks(self) -> list[Element]:
        return [each for each in self.body.childNodes if each.nodeName in BLOCKS]

    def style_of(self, block: Element) -> str:
        """Return the name of the style of a block's first paragraph, in small letters."""
        return self.style_names.get(value_in(block, "w:pStyle"), "normal")

    def insert(self, xml: str, before: Element) -> list[Element]:
        """Put in some XML from word_file.py, and return its blocks."""
        xml = re.sub(r'(?<=<w:pStyle w:val=")\w+', lambda found: self.our_styles[found[0]], xml)
        blocks = elements_of(numbered(xml, self.free_number))
        self.free_number += xml.count(' id="0"')
        return [self.body.insertBefore(each, before) for each in blocks]

    def remove(self, block: Element) -> None:
        """Remove a block. Its bookmarks stay, since the student's text may refer to them."""
        for each in list(inside(block)):
            if each.nodeName in ("w:bookmarkStart", "w:bookmarkEnd"):
                self.body.insertBefore(each, block)
        self.body.removeChild(block)

    def changed_parts(self) -> dict[str, bytes]:
        return {**self.parts, self.name: as_bytes(self.root), STYLES: as_bytes(self.styles)}


def as_bytes(root: Element) -> bytes:
    return bytes(root.ownerDocument.toxml("UTF-8"))


# Keep a long text in a document's custom properties, which word processors save with it.


def stored_text(parts: dict[str, bytes], name: str) -> str:
    properties = parse(parts.get(CUSTOM, "<none/>")).getElementsByTagName("property")
    values = {each.getAttribute("name"): each for each in properties}
    ours = [values[key] for key in sorted(values) if key.startswith(name)]
    return "".join(node.nodeValue or "" for each in ours for node in inside(each)).strip()


def store_text(parts: dict[str, bytes], name: str, words: str) -> None:
    """`words` must need no escaping."""
    if CUSTOM not in parts:
        empty = f'<Properties xmlns="{SCHEMAS}/officeDocument/2006/custom-properties"/>'
        kind = override(CUSTOM, "officedocument.custom-properties")
        link = f'<Relationship Id="custom" Type="{LINKS}/custom-properties" Target="{CUSTOM}"/>'
        parts[CUSTOM] = empty.encode()
        for part, xml in [("[Content_Types].xml", kind), ("_rels/.rels", link)]:
            root = parse(parts[part])
            root.appendChild(parse(xml))
            parts[part] = as_bytes(root)
    root = parse(parts[CUSTOM])
    for each in root.getElementsByTagName("property"):
        if each.getAttribute("name").startswith(name):
            root.removeChild(each)
    for start in range(0, len(words), MAX_PROPERTY):
        value = f"<vt:lpwstr {TYPES}>{words[start : start + MAX_PROPERTY]}</vt:lpwstr>"
        xml = f'<property fmtid="{USER_DEFINED}" name="{name}{start:08}">{value}</property>'
        root.appendChild(parse(xml))
    for number, each in enumerate(root.getElementsByTagName("property"), start=2):
        each.setAttribute("pid", str(number))
    parts[CUSTOM] = as_bytes(root)
