"""Closed lines, and the colouring of the faces that they part.

Closed lines that never cross are one loop exactly when the faces inside are connected, and so are
those outside. Cuts on faces are far stronger than cuts on the lines.
"""

from pzc.compiler.graph.graph import Bit, settled
from pzc.compiler.graph.structures import Faces, Network
from pzc.encoders.cnf import FALSE, TRUE, Clause, Cnf
from pzc.encoders.wiring import Wiring


def lower_closed(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    ends = []
    for truths in bit.args:
        links = [link for truth in truths if (link := cnf.exact(truth)) != FALSE]
        for i, link in enumerate(links):
            clause = links.copy()
            clause[i] = -link
            if bit.positive:
                cnf.add(unless + clause)
            else:
                ends.append(cnf.conjunction([-literal for literal in clause]))
    if not bit.positive:
        cnf.add([*unless, FALSE, *ends])


def _colours(cnf: Cnf, faces: Faces) -> list[int]:
    closed = cnf.exact(faces.closed)
    colours = [FALSE] + [cnf.variable() for _ in range(faces.count - 1)]
    unless = [] if closed == TRUE else [-closed]
    clauses: list[list[int]] = []
    for left, right, truth in faces.borders:
        a, b, link = colours[left], colours[right], cnf.exact(truth)
        clauses += ([-link, a, b], [-link, -a, -b], [link, -a, b], [link, a, -b])
    if unless:
        clauses = [unless + clause for clause in clauses] + [[closed, -c] for c in colours[1:]]
    cnf.clauses += clauses
    return colours


def lower_face(cnf: Cnf, bit: Bit, unless: Clause) -> None:
    faces, number = bit.args
    colour = cnf.part(_colours, faces)[number]
    cnf.add([*unless, colour if bit.positive else -colour])


def face_wirings(cnf: Cnf, network: Network) -> list[Wiring]:
    """The faces inside and outside, if the network is of plane lines that must be closed."""
    faces = network.faces() if network.faces else None
    if faces is None or settled(faces.closed) is not True:
        return []
    colours = cnf.part(_colours, faces)
    ends = list(dict.fromkeys([(a, b) for a, b, _ in faces.borders if a != b]))
    links = [TRUE] * len(ends)
    return [Wiring(cnf, [sign * c for c in colours], ends, links, False) for sign in (1, -1)]
