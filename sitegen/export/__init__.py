"""The export stage: a built page as one file that opens from a disk or a mail, or as a PDF."""
