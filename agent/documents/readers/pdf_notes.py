"""What was filled into a page's form, and the comments on it. Neither is part of the page's text."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from agent.documents.readers import Box
from agent.documents.readers.pdf_text import box_on

_NO_COMMENT = pdfium_c.FPDF_ANNOT_LINK, pdfium_c.FPDF_ANNOT_POPUP


def notes(page: pdfium.PdfPage) -> dict[str, Box]:
    found: dict[str, Box] = {}
    for annotation in _annotations(page):
        kind = pdfium_c.FPDFAnnot_GetSubtype(annotation)
        if kind == pdfium_c.FPDF_ANNOT_WIDGET:
            line = _field(page.formenv, annotation) if page.formenv else ""
        else:
            comment = "" if kind in _NO_COMMENT else _string(pdfium_c.FPDFAnnot_GetStringValue, annotation, b"Contents")
            line = comment and f"Comment: {comment}"
        if line and pdfium_c.FPDFAnnot_GetRect(annotation, rect := pdfium_c.FS_RECTF()):
            found.setdefault(line, box_on(page, rect.left, rect.bottom, rect.right, rect.top))
    return found


def _annotations(page: pdfium.PdfPage) -> Iterator[Any]:
    for at in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium_c.FPDFPage_GetAnnot(page, at)
        yield annotation
        pdfium_c.FPDFPage_CloseAnnot(annotation)


def _field(form: pdfium.PdfFormEnv, widget: Any) -> str:
    chosen = [
        _string(pdfium_c.FPDFAnnot_GetOptionLabel, form, widget, at)
        for at in range(pdfium_c.FPDFAnnot_GetOptionCount(form, widget))
        if pdfium_c.FPDFAnnot_IsOptionSelected(form, widget, at)
    ]
    value = ", ".join(chosen) or _string(pdfium_c.FPDFAnnot_GetFormFieldValue, form, widget)
    name = _string(pdfium_c.FPDFAnnot_GetFormFieldAlternateName, form, widget)
    name = name or _string(pdfium_c.FPDFAnnot_GetFormFieldName, form, widget).rpartition(".")[2]
    return value and f"{name or 'Field'}: {value}"


def _string(function: Callable[..., int], *arguments: object) -> str:
    size = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    function(*arguments, buffer, size)
    return " ".join(bytes(buffer)[:-2].decode("utf-16-le", "replace").split())
