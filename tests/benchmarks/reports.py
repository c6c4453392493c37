"""The PDFs that are measured on. Their libraries load late, to stay out of the processes whose memory is measured."""

QUESTIONS = [
    "What was total revenue?",
    "And the year before?",
    "How many people does the company employ?",
    "What are the main legal proceedings?",
    "How much cash came from operating activities?",
]


def long_report(options, folder):
    from tests.fakes.files import filler, write_pdf

    made_up = folder / "report.pdf"
    return options.report.absolute() if options.report else write_pdf(made_up, [filler(it, 38) for it in range(190)])


def pages_of_report(options, folder, pages):
    """The long report cut short, or repeated."""
    from pypdfium2 import PdfDocument

    source, made = PdfDocument(long_report(options, folder)), PdfDocument.new()
    while len(made) < pages:
        made.import_pages(source, list(range(min(len(source), pages - len(made)))))
    made.save(path := folder / f"report-{pages}.pdf")
    made.close()
    source.close()
    return path
