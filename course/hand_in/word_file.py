"""Write a Word document (.docx, which is zipped XML): paragraphs, tables and flowcharts."""

from __future__ import annotations

import re
from html import escape
from itertools import count
from typing import Sequence

from common.texts import text
from course.hand_in.flowchart import Arrow, Flowchart, Shape
from course.support.spreadsheets import LINKS, NOT_IN_XML, RELATIONSHIPS, SCHEMAS, XML_START
from gui.widgets.box import Box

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
SINGLE = '<w:spacing w:line="240" w:lineRule="auto"/>'
DOTS = '<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="9620"/></w:tabs>'  # to a page's number
IN_CELL = '<w:spacing w:before="20" w:after="20" w:line="240" w:lineRule="auto"/>'

CHART_HEIGHT = PAGE_HEIGHT - 90  # leave room for two headings and a caption
SMALL = 6.5 / 8  # the scale of a large flowchart; STYLES has some with that size of text
ROOM = PAGE_WIDTH / SMALL, CHART_HEIGHT / SMALL  # for a flowchart
LOOKS = {  # Word's name for each kind of box, and its colour
    "end": ("flowChartTerminator", "E6F2E6"),
    "step": ("flowChartProcess", "FFFFFF"),
    "decision": ("flowChartDecision", "FFF6DD"),
    "loop": ("flowChartPreparation", "E6EEFA"),
    "part": ("flowChartPredefinedProcess", "F0F0F0"),
}
INK = '<a:solidFill><a:srgbClr val="333333"/></a:solidFill>'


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
    "Figure": ("Figure", f"<w:keepNext/>{SINGLE}{CENTRED}", "", 9),
    "TOCHeading": ("TOC Heading", f"<w:pageBreakBefore/>{CENTRED}", BOLD, 16),
    "TOC1": ("toc 1", DOTS, "", 12),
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


def table(widths: Sequence[int], headings: str, rows: Sequence[Sequence[str]]) -> str:
    """Return a table. Its cells are paragraphs' XML. Its headings have "|" between them."""
    twips = [20 * PAGE_WIDTH * width // sum(widths) for width in widths]
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="999999"/>' for side in sides)
    empty = paragraph("", "Cell")

    def row(cells: Sequence[str], is_heading: bool = False) -> str:
        shade = '<w:shd w:val="clear" w:color="auto" w:fill="E8ECF2"/>' if is_heading else ""
        xml = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}</w:tcPr>'
            f"{cell or empty}</w:tc>"
            for width, cell in zip(twips, cells)
        )
        repeat = "<w:tblHeader/>" if is_heading else ""  # on each page
        return f"<w:tr><w:trPr><w:cantSplit/>{repeat}</w:trPr>{xml}</w:tr>"

    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in twips)
    first = row([paragraph(each, "CellHeading") for each in headings.split("|")], is_heading=True)
    return f"""<w:tbl><w:tblPr><w:tblW w:w="{sum(twips)}" w:type="dxa"/>
        <w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>
        <w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/></w:tblCellMar></w:tblPr>
        <w:tblGrid>{columns}</w:tblGrid>{first}{"".join(map(row, rows))}</w:tbl>{empty}"""


def table_of_contents(headings: Sequence[str]) -> str:
    """Return Word's own table of contents. Only a word processor can know the page numbers."""
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = r'<w:r><w:instrText xml:space="preserve"> TOC \o "1-1" \h </w:instrText></w:r>'
    lines = paragraphs(headings[:-1], "TOC1") + paragraph(headings[-1], "TOC1", more=mark("end"))
    lines = lines.replace("</w:pPr>", f"</w:pPr>{mark('begin')}{code}{mark('separate')}", 1)
    return f"""<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/>
        <w:docPartUnique/></w:docPartObj></w:sdtPr><w:sdtContent>{lines}</w:sdtContent></w:sdt>"""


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


def override(part: str, kind: str) -> str:
    return f'<Override PartName="/{part}" ContentType="{MIME_TYPE}-{kind}+xml"/>'


def document_parts(body: str, keywords: str) -> dict[str, bytes]:
    """Return the files in a document's zip. Word keeps the keywords when it saves the document."""
    inner = ("styles", "settings", "footer")
    types = {f"word/{name}.xml": f"officedocument.wordprocessingml.{name}" for name in inner}
    types["word/document.xml"] = "officedocument.wordprocessingml.document.main"
    types[PROPERTIES] = "package.core-properties"
    overrides = [override(name, kind) for name, kind in types.items()]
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
        "word/document.xml": f"""<w:document {NAMESPACES}><w:body>{numbered(body)}<w:sectPr>
            <w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/>
            <w:pgMar w:top="1134" w:right="1134" w:bottom="1134" w:left="1134" w:header="567"
            w:footer="500" w:gutter="0"/><w:titlePg/></w:sectPr></w:body></w:document>""",
    }
    return {name: (XML_START + xml).encode() for name, xml in parts.items()}


# Draw a flowchart as a group of Word's own shapes, which the student can edit.


def emu(points: float) -> int:
    """Convert to the unit of Word's drawings."""
    return round(points * 12700)


def place(box: Box) -> str:
    left, top, width, height = map(emu, box)
    return f'<a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/>'


def shape_xml(box: Box, look: str, content: str = "", indent: int = 0) -> str:
    return f"""<wps:wsp><wps:cNvPr id="0" name="Shape"/><wps:cNvSpPr/>
        <wps:spPr><a:xfrm>{place(box)}</a:xfrm>{look}</wps:spPr>{content}
        <wps:bodyPr wrap="square" lIns="{emu(indent)}" tIns="0" rIns="0" bIns="0" anchor="ctr">
        <a:noAutofit/></wps:bodyPr></wps:wsp>"""


def box_xml(shape: Shape, size: str) -> str:
    look = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/><a:ln><a:noFill/></a:ln>'
    if shape.node.kind in LOOKS:
        name, colour = LOOKS[shape.node.kind]
        look = f"""<a:prstGeom prst="{name}"><a:avLst/></a:prstGeom>
            <a:solidFill><a:srgbClr val="{colour}"/></a:solidFill><a:ln w="9525">{INK}</a:ln>"""
    is_left = shape.node.kind == "step" and len(shape.lines) > 1
    lines = paragraphs(shape.lines, f"Shape{size}" if is_left else f"Shape{size}Centred")
    content = f"<wps:txbx><w:txbxContent>{lines}</w:txbxContent></wps:txbx>"
    return shape_xml(shape.box, look, content, indent=3 * is_left)


def arrow_xml(arrow: Arrow) -> str:
    xs, ys = zip(*arrow)
    box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    path = '<a:prstGeom prst="straightConnector1"><a:avLst/></a:prstGeom>'
    if len(arrow) > 2:
        first, *rest = [f'<a:pt x="{emu(x - box.left)}" y="{emu(y - box.top)}"/>' for x, y in arrow]
        lines = "".join(f"<a:lnTo>{point}</a:lnTo>" for point in rest)
        path = f"""<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/>
            <a:rect l="0" t="0" r="r" b="b"/><a:pathLst>
            <a:path w="{emu(box.width)}" h="{emu(box.height)}" fill="none">
            <a:moveTo>{first}</a:moveTo>{lines}</a:path></a:pathLst></a:custGeom>"""
    pen = f'<a:noFill/><a:ln w="9525">{INK}<a:tailEnd type="triangle" w="med" len="med"/></a:ln>'
    return shape_xml(box, path + pen)


def figure(chart: Flowchart, title: str) -> str:
    """Return a paragraph that holds a flowchart. A reader without such shapes shows its text."""
    is_small = chart.width > PAGE_WIDTH or chart.height > CHART_HEIGHT
    chart = chart.scaled(SMALL) if is_small else chart
    shapes = [box_xml(shape, "Small" if is_small else "") for shape in chart.shapes]
    shapes += [arrow_xml(arrow) for arrow in chart.arrows]
    size = f'cx="{emu(chart.width)}" cy="{emu(chart.height)}"'
    boxes = [" ".join(each.node.lines) for each in chart.shapes if each.node.kind != "label"]
    words = "<w:br/>".join(f"<w:t>{as_xml(each)}</w:t>" for each in boxes)
    drawing = f"""<w:r><mc:AlternateContent><mc:Choice Requires="wpg"><w:drawing>
        <wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/>
        <wp:docPr id="0" name="{as_xml(title)}"/><wp:cNvGraphicFramePr/>
        <a:graphic><a:graphicData uri="{OFFICE}/2010/wordprocessingGroup">
        <wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/>
        <a:chOff x="0" y="0"/><a:chExt {size}/></a:xfrm></wpg:grpSpPr>{"".join(shapes)}</wpg:wgp>
        </a:graphicData></a:graphic></wp:inline></w:drawing></mc:Choice>
        <mc:Fallback>{words}</mc:Fallback></mc:AlternateContent></w:r>"""
    return paragraph("", "Figure", more=drawing)


def numbered(xml: str, first: int = 1) -> str:
    """Give each shape the number of its own that it needs in a document."""
    numbers = count(first)
    return re.sub('(<wps:cNvPr|<wp:docPr) id="0"', lambda m: f'{m[1]} id="{next(numbers)}"', xml)
