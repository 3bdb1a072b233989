"""Makes the faces of assets/fonts/ that every visit downloads, from IBM's own subsets of IBM Plex Sans.

Usage: python tools/subset-fonts.py FOLDER
FOLDER holds IBMPlexSans-{Regular,SemiBold}-{Latin1,Pi}.woff2. It needs fonttools and brotli.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# As fonts.css has them. Latin1 keeps all of its characters.
SYMBOLS = subset.parse_unicodes("2190-2199,221A,221E,2248,2260,2264-2265,2713")
COPYRIGHT, TRADEMARK = 0, 7

for weight in ("Regular", "SemiBold"):
    for part in ("Latin1", "Pi"):
        font = TTFont(Path(sys.argv[1]) / f"IBMPlexSans-{weight}-{part}.woff2", recalcTimestamp=False)
        subsetter = subset.Subsetter(subset.Options(layout_features=["ccmp", "kern", "liga", "mark"], hinting=False))
        subsetter.populate(unicodes=SYMBOLS if part == "Pi" else font.getBestCmap())
        subsetter.subset(font)
        # The licence keeps the name "Plex" for IBM's own files.
        for record in font["name"].names:
            if record.nameID not in (COPYRIGHT, TRADEMARK):
                record.string = str(record).replace("IBM Plex", "Campwatch").replace("IBMPlex", "Campwatch")
        font.save(Path(__file__).parent.parent / f"assets/fonts/CampwatchSans-{weight}-{part}.woff2")
