"""A tool of the user's own, for the bundle to run. It uses each library that loads code or data only when called."""

import io
import traceback
from importlib import import_module

from agent import BaseTool, register_tool

ARTICLE = f"<html><body><article><p>{'The cooperative grows green tea in the hills. ' * 20}</p></article></body></html>"


def use_the_libraries():
    import docx
    import jsonschema
    import opencc
    import pypdf
    import xlsxwriter
    from pygments.lexers import get_lexer_by_name
    from ziamath.zmath import Latex

    from agent.web.article import extract

    assert "green tea" in extract(ARTICLE.encode(), "utf-8", "https://example.com/").text
    assert "<path" in Latex(r"\frac{\alpha}{2}").svg()
    assert opencc.OpenCC("t2s").convert("報告") == "报告"
    assert get_lexer_by_name("rust").name == "Rust"
    jsonschema.validate(1, {"type": "integer"})
    document = docx.Document()
    document.sections[0].footer.add_paragraph("1")
    document.save(io.BytesIO())
    xlsxwriter.Workbook(io.BytesIO()).close()
    pypdf.PdfWriter().encrypt("password", algorithm="AES-256")


@register_tool("probe")
class Probe(BaseTool):
    description = "Import these modules, and use the libraries."
    parameters = [{"name": "modules", "type": "array", "required": True}]

    def call(self, params):
        try:
            for name in params["modules"]:
                import_module(name)
            use_the_libraries()
        except Exception:
            return traceback.format_exc()
        return "All work."
