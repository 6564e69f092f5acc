"""Draw a flowchart as a group of Word's own shapes, which the student can edit."""

from __future__ import annotations

from typing import Iterator

from course.hand_in.flowchart import Arrow, Flowchart, Shape
from course.hand_in.word_file import OFFICE, PAGE_HEIGHT, PAGE_WIDTH, as_xml, paragraph, paragraphs
from gui.widgets.box import Box

CHART_HEIGHT = PAGE_HEIGHT - 90  # leave room for two headings and a caption
SMALL = 6.5 / 8  # the scale of a large flowchart; word_file.py has styles with that size of text
ROOM = PAGE_WIDTH / SMALL, CHART_HEIGHT / SMALL  # for a flowchart
LOOKS = {  # Word's name for each kind of box, and its colour
    "end": ("flowChartTerminator", "E6F2E6"),
    "step": ("flowChartProcess", "FFFFFF"),
    "decision": ("flowChartDecision", "FFF6DD"),
    "loop": ("flowChartPreparation", "E6EEFA"),
    "part": ("flowChartPredefinedProcess", "F0F0F0"),
}
INK = '<a:solidFill><a:srgbClr val="333333"/></a:solidFill>'


def emu(points: float) -> int:
    """Convert to the unit of Word's drawings."""
    return round(points * 12700)


def place(box: Box) -> str:
    left, top, width, height = map(emu, box)
    return f'<a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/>'


def shape_xml(number: int, box: Box, look: str, content: str = "", indent: int = 0) -> str:
    return f"""<wps:wsp><wps:cNvPr id="{number}" name="{number}"/><wps:cNvSpPr/>
        <wps:spPr><a:xfrm>{place(box)}</a:xfrm>{look}</wps:spPr>{content}
        <wps:bodyPr wrap="square" lIns="{emu(indent)}" tIns="0" rIns="0" bIns="0" anchor="ctr">
        <a:noAutofit/></wps:bodyPr></wps:wsp>"""


def box_xml(number: int, shape: Shape, size: str) -> str:
    look = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/><a:ln><a:noFill/></a:ln>'
    if shape.node.kind in LOOKS:
        name, colour = LOOKS[shape.node.kind]
        look = f"""<a:prstGeom prst="{name}"><a:avLst/></a:prstGeom>
            <a:solidFill><a:srgbClr val="{colour}"/></a:solidFill><a:ln w="9525">{INK}</a:ln>"""
    is_left = shape.node.kind == "step" and len(shape.lines) > 1
    lines = paragraphs(shape.lines, f"Shape{size}" if is_left else f"Shape{size}Centred")
    content = f"<wps:txbx><w:txbxContent>{lines}</w:txbxContent></wps:txbx>"
    return shape_xml(number, shape.box, look, content, indent=3 * is_left)


def arrow_xml(number: int, arrow: Arrow) -> str:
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
    return shape_xml(number, box, path + pen)


def scaled(chart: Flowchart, scale: float) -> Flowchart:
    return chart._replace(
        shapes=[each._replace(box=Box(*[n * scale for n in each.box])) for each in chart.shapes],
        arrows=[[(x * scale, y * scale) for x, y in arrow] for arrow in chart.arrows],
        width=chart.width * scale,
        height=chart.height * scale,
    )


def figure(chart: Flowchart, title: str, numbers: Iterator[int]) -> str:
    """Return a paragraph that holds a flowchart. Each shape in a document needs its own number."""
    is_small = chart.width > PAGE_WIDTH or chart.height > CHART_HEIGHT
    chart = scaled(chart, SMALL) if is_small else chart
    shapes = [box_xml(next(numbers), shape, "Small" * is_small) for shape in chart.shapes]
    shapes += [arrow_xml(next(numbers), arrow) for arrow in chart.arrows]
    size = f'cx="{emu(chart.width)}" cy="{emu(chart.height)}"'
    drawing = f"""<w:r><mc:AlternateContent><mc:Choice Requires="wpg"><w:drawing>
        <wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/>
        <wp:docPr id="{next(numbers)}" name="{as_xml(title)}"/><wp:cNvGraphicFramePr/>
        <a:graphic><a:graphicData uri="{OFFICE}/2010/wordprocessingGroup">
        <wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/>
        <a:chOff x="0" y="0"/><a:chExt {size}/></a:xfrm></wpg:grpSpPr>{"".join(shapes)}</wpg:wgp>
        </a:graphicData></a:graphic></wp:inline></w:drawing></mc:Choice></mc:AlternateContent>
        </w:r>"""
    return paragraph("", "Figure", more=drawing)
