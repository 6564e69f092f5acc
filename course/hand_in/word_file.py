"""Write a Word document (.docx, which is zipped XML): paragraphs, tables and their styles."""

from __future__ import annotations

from html import escape
from typing import Sequence

from common.texts import text
from course.support.spreadsheets import LINKS, NOT_IN_XML, RELATIONSHIPS, SCHEMAS, XML_START

PAGE_WIDTH, PAGE_HEIGHT = 481, 728  # in points, inside the 2 cm margins of A4
OFFICE = "http://schemas.microsoft.com/office/word"
NAMESPACES = f"""xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{LINKS}"
    xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:mc="{SCHEMAS}/markup-compatibility/2006"
    xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing"
    xmlns:wpg="{OFFICE}/2010/wordprocessingGroup" xmlns:wps="{OFFICE}/2010/wordprocessingShape"
"""
MIME_TYPE = "application/vnd.openxmlformats"
PROPERTIES = "docProps/core.xml"
MONO = '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas" w:cs="Consolas"/><w:noProof/>'
BOLD, CENTRED = '<w:rFonts w:eastAsia="SimHei"/><w:b/>', '<w:jc w:val="center"/>'
GREY, RED = '<w:color w:val="666666"/>', '<w:b/><w:color w:val="B00020"/>'
TIGHT = '<w:spacing w:after="0" w:line="200" w:lineRule="exact"/>'
IN_CELL = '<w:spacing w:before="20" w:after="20" w:line="240" w:lineRule="auto"/>'


def heading_format(level: int) -> str:
    spacing = f'<w:spacing w:before="{440 - 100 * level}" w:after="120"/>'
    return f'<w:keepNext/>{spacing}<w:outlineLvl w:val="{level - 1}"/>'


STYLES = {  # each has a name, a format for paragraphs, one for text, and a size in points
    "Title": ("Title", f'<w:spacing w:before="3200" w:after="400"/>{CENTRED}', BOLD, 28),
    "Subtitle": ("Subtitle", f'<w:spacing w:after="2400"/>{CENTRED}', "", 18),
    "Cover": ("Cover", '<w:ind w:left="3000"/>', "", 15),
    "Heading1": ("heading 1", heading_format(1), BOLD, 16),
    "Heading2": ("heading 2", heading_format(2), BOLD, 13),
    "Caption": ("caption", CENTRED, "", 9),
    "Figure": (
        "Figure",
        f'<w:keepNext/><w:spacing w:line="240" w:lineRule="auto"/>{CENTRED}',
        "",
        9,
    ),
    "Prompt": ("Prompt", "<w:keepNext/>", GREY, 10.5),
    "Cell": ("Cell", IN_CELL, "", 9),
    "CellHeading": ("Cell Heading", f"<w:keepNext/>{IN_CELL}", BOLD, 9),
    "CellFailure": ("Cell Failure", IN_CELL, RED, 9),
    "CellCode": ("Cell Code", IN_CELL, MONO, 8),
    "Code": ("Code", f'{TIGHT}<w:ind w:left="720" w:hanging="720"/>', MONO, 8),
    "Board": ("Board", '<w:spacing w:after="0" w:line="150" w:lineRule="exact"/>', MONO, 7),
    "Shape": ("Shape", TIGHT, MONO, 8),
    "ShapeCentred": ("Shape Centred", TIGHT + CENTRED, MONO, 8),
    "ShapeSmall": ("Shape Small", TIGHT.replace("200", "162"), MONO, 6.5),
    "ShapeSmallCentred": ("Shape Small Centred", TIGHT.replace("200", "162") + CENTRED, MONO, 6.5),
}


def as_xml(words: str) -> str:
    return escape(NOT_IN_XML.sub("\ufffd", words))


def paragraph(
    words: str = "", style: str = "Normal", on_new_page: bool = False, more: str = ""
) -> str:
    """Return a paragraph's XML. `words` are always text; `more` is XML to put after them."""
    start = f'<w:pPr><w:pStyle w:val="{style}"/>{"<w:pageBreakBefore/>" * on_new_page}</w:pPr>'
    run = f'<w:r><w:t xml:space="preserve">{as_xml(words.expandtabs(4))}</w:t></w:r>'
    return f"<w:p>{start}{run if words else ''}{more}</w:p>"


def paragraphs(lines: Sequence[str], style: str = "Cell") -> str:
    return "".join(paragraph(line, style) for line in lines)


def table(widths: Sequence[int], headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return a table. Its cells are paragraphs' XML, and its headings repeat on every page."""
    twips = [20 * PAGE_WIDTH * width // sum(widths) for width in widths]
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="999999"/>' for side in sides)

    def row(cells: Sequence[str], is_heading: bool = False) -> str:
        shade = '<w:shd w:val="clear" w:color="auto" w:fill="E8ECF2"/>' * is_heading
        xml = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}</w:tcPr>'
            f"{cell or paragraph('', 'Cell')}</w:tc>"
            for width, cell in zip(twips, cells)
        )
        return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * is_heading}</w:trPr>{xml}</w:tr>"

    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in twips)
    first = row([paragraph(each, "CellHeading") for each in headings], is_heading=True)
    return f"""<w:tbl><w:tblPr><w:tblW w:w="{sum(twips)}" w:type="dxa"/>
        <w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>
        <w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/></w:tblCellMar></w:tblPr>
        <w:tblGrid>{columns}</w:tblGrid>{first}{"".join(map(row, rows))}</w:tbl>""" + paragraph(
        "", "Cell"
    )


def styles_xml() -> str:
    styles = "".join(
        f"""<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/>
        <w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/><w:pPr>{layout}</w:pPr>
        <w:rPr>{look}<w:sz w:val="{round(2 * size)}"/></w:rPr></w:style>"""
        for key, (name, layout, look, size) in STYLES.items()
    )
    return f"""<w:styles {NAMESPACES}><w:docDefaults><w:rPrDefault><w:rPr>
        <w:rFonts w:ascii="Calibri" w:eastAsia="SimSun" w:hAnsi="Calibri"/><w:sz w:val="22"/>
        <w:lang w:val="en-GB" w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>
        <w:spacing w:after="120" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault>
        </w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal">
        <w:name w:val="Normal"/><w:qFormat/></w:style>{styles}</w:styles>"""


def document_parts(body: str, keywords: str) -> dict[str, bytes]:
    """Return the files in a document's zip. Word keeps the keywords when it saves the document."""
    inner = ("styles", "settings", "footer")
    types = {f"word/{name}.xml": f"officedocument.wordprocessingml.{name}" for name in inner}
    types["word/document.xml"] = "officedocument.wordprocessingml.document.main"
    types[PROPERTIES] = "package.core-properties"
    overrides = [
        f'<Override PartName="/{n}" ContentType="{MIME_TYPE}-{types[n]}+xml"/>' for n in types
    ]
    links = [f'<Relationship Id="{n}" Type="{LINKS}/{n}" Target="{n}.xml"/>' for n in inner]
    page_number = '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    footer = paragraph("", "Caption", more=page_number)
    parts = {
        "[Content_Types].xml": f"""<Types xmlns="{SCHEMAS}/package/2006/content-types">
            <Default Extension="rels" ContentType="{MIME_TYPE}-package.relationships+xml"/>
            <Default Extension="xml" ContentType="application/xml"/>{"".join(overrides)}</Types>""",
        "_rels/.rels": f"""{RELATIONSHIPS}
            <Relationship Id="rId1" Type="{LINKS}/officeDocument" Target="word/document.xml"/>
            <Relationship Id="rId2" Target="{PROPERTIES}"
            Type="{SCHEMAS}/package/2006/relationships/metadata/core-properties"/>
            </Relationships>""",
        PROPERTIES: f"""<cp:coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/"
            xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties">
            <dc:title>{as_xml(text("report.subtitle"))}</dc:title>
            <cp:keywords>{as_xml(keywords)}</cp:keywords></cp:coreProperties>""",
        "word/_rels/document.xml.rels": f"{RELATIONSHIPS}{''.join(links)}</Relationships>",
        "word/styles.xml": styles_xml(),
        # Without this, Word opens the file as one from 2007, which had no such shapes.
        "word/settings.xml": f"""<w:settings {NAMESPACES}><w:compat><w:compatSetting
            w:name="compatibilityMode" w:uri="{OFFICE}" w:val="15"/></w:compat></w:settings>""",
        "word/footer.xml": f"<w:ftr {NAMESPACES}>{footer}</w:ftr>",
        "word/document.xml": f"""<w:document {NAMESPACES}><w:body>{body}<w:sectPr>
            <w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/>
            <w:pgMar w:top="1134" w:right="1134" w:bottom="1134" w:left="1134" w:header="567"
            w:footer="500" w:gutter="0"/><w:titlePg/></w:sectPr></w:body></w:document>""",
    }
    return {name: (XML_START + xml).encode() for name, xml in parts.items()}
