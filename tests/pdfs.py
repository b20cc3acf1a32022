"""Small PDFs, written by hand so that a test can say exactly what is in one."""

_LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<00> <00>]"


def text_at(x, y, text, size=12):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


def pdf(pages, entries="", locked=False):
    """Each of `pages` is a content stream. `entries` go into every page's dictionary."""
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    font = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for index, content in enumerate(pages):
        page = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 240 120] /Contents {4 + 2 * index} 0 R {font} {entries}"
        objects += [f"<< {page} >>", f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, one in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{one}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {_LOCK if locked else ''} >>"
    return f"{body}xref\n0 {len(objects) + 1}\n{table}{trailer}\nstartxref\n{len(body)}\n%%EOF\n".encode()
