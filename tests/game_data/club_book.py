"""A workbook laid out as the club's rules describe its manifests."""

import io

import openpyxl
from openpyxl.styles import Color, PatternFill

from italianwars.game_data.names import POWERS

YELLOW, BLACK = PatternFill("solid", fgColor="FFFF00"), PatternFill("solid", fgColor="000000")
THEME_BLUE = PatternFill("solid", fgColor=Color(theme=4, tint=0.4))
PLAYERS = [power for power in POWERS if power != "Autonomous"]
CARDS = [
    (1, "A Good Harvest", "Receive 3 ducats."),
    (2, "Tolls", "Gain 1 ducat each year."),
    (3, "A Friend at Court", "Gives access to the household of another player."),
    (4, "Comet", "The people murmur."),
]


def club_book(men="Men"):
    book = openpyxl.Workbook()
    _armies(book.active, men)
    leaders = book.create_sheet("Leaders Directory")
    leaders.append(["Name", "Command", "Capability", "Seniority", "Diplomacy", "Age"])
    for power in PLAYERS:
        leaders.append([power])
        leaders.append([f"Ruler of {power}", "A", "good", 1, 3, 40])
        leaders.append([f"Young captain of {power}", "A", "average", None, None, 12])
        leaders.cell(leaders.max_row, 1).fill = YELLOW
    cards = book.create_sheet("Random Event Card Manifest")
    for row in [("Card ID", "Name", "Effect"), *CARDS]:
        cards.append(row)
    cards["A3"].fill = THEME_BLUE
    book.create_sheet("Doodles").append(["to do", "paint the Swiss"])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _armies(sheet, men):
    sheet.title = "Army Compositions"
    sheet.append(["Country", "Unit", "Type", "Size", None, "Points", "Qty", "Max", "Morale"])
    sheet.append([None, None, None, "Stands", men])
    sheet.merge_cells("D1:E1")
    for power in PLAYERS:
        top = sheet.max_row + 1
        sheet.append([power, "Pikemen", "Infantry", 6, 2000, 100, 3, 4, 7])
        sheet.append([None, "Knights", "Cavalry", 3, 450, 100, 2, 3, 9])
        sheet.merge_cells(f"A{top}:A{top + 1}")
        sheet.append([None, "Optional units"])
        sheet.append([None, "Bombards", "Artillery", 1, 4, 40, 0, 2, 5])
        sheet.append([None, "Mercenaries", None, None, None, 175])
        sheet.cell(sheet.max_row, 6).fill = BLACK
