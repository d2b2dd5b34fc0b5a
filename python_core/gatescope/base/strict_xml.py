"""XML as a gate needs it: streamed, without entities, with bounded nesting, and errors with a position."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gatescope.base.cancellation import checkpoint
from gatescope.base.evidence import Evidence
from gatescope.base.messages import Problem
from gatescope.base.phrases.files import Files
from gatescope.base.strict_json import MAX_DEPTH

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def xml_elements(file: Evidence) -> Iterator[tuple["Element", "Element"]]:
    """Each element under the root, once it is complete, with its parent."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, iterparse

    above: list[Element] = []
    stream = file.open()
    if file.opening.startswith("<?"):  # XML allows no blank line above its declaration, but scripts write one
        stream.read(file.head.find(b"<"))
    try:
        for event, element in iterparse(stream, events=("start", "end")):
            checkpoint()
            if event == "start":
                above.append(element)
                if len(above) > MAX_DEPTH:
                    raise Problem(Files.XML_TOO_DEEP(path=file.path, limit=MAX_DEPTH))
                continue
            above.pop()
            if above:
                yield element, above[-1]
    except ParseError as error:
        line, column = error.position
        raise Problem(Files.XML_INVALID(path=file.path, line=line, column=column + 1)) from None
    except DefusedXmlException:
        raise Problem(Files.XML_ENTITIES(path=file.path)) from None
    except Problem:
        raise
    except (LookupError, ValueError):
        raise Problem(Files.XML_ENCODING(path=file.path)) from None
    finally:
        stream.close()
