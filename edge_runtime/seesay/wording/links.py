"""Where a link leads. A parser that follows the browsers' standard decides, since a link can be made to mislead."""

import re

from seesay.rules import read_rules

_RULES = read_rules("codes")


def follow(link: str) -> tuple[str, dict[str, str]]:
    """Its kind and fields. A `suspect_link` has a sign in its host that a listener would take for the end."""
    # It comes with the extra `read`, as codes do.
    from ada_url import URL

    # A bookmark code writes its colon as \:.
    address = link.replace("\\:", ":", 1)
    written = re.match(r"([a-z0-9+.-]+):[/\\]{2}", address.lower())
    if written and written[1] not in _RULES["web_schemes"]:
        return "app_link", {"app": written[1]}
    try:
        url = URL(address if written else f"http://{address}")
    except ValueError:
        return "broken_link", {}
    if (ending := re.sub(_RULES["odd_host"], "", url.hostname)) != url.hostname:
        return "suspect_link", {"ending": ending}
    return "link", {"host": url.hostname, "url": url.href}
