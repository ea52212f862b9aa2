"""Remakes the workbooks beside it. Needs openpyxl, xlwt, odfpy and LibreOffice."""

import datetime
import shutil
import subprocess
import tempfile
from pathlib import Path

import openpyxl
import xlwt
from odf import opendocument, table, text
from openpyxl.utils.datetime import CALENDAR_MAC_1904

HERE = Path(__file__).parent
BORN = datetime.date(1962, 8, 10)


def cells():
    book = openpyxl.Workbook()
    book.active.title = "Blank"
    sheet = book.create_sheet("Numbers")
    for label, value, code in [
        ("date", BORN, "dd/mm/yyyy"),
        ("long date", BORN, "d mmmm yyyy"),
        ("time", datetime.time(14, 30), "h:mm AM/PM"),
        ("duration", 1.5, "[h]:mm"),
        ("percent", 0.35, "0%"),
        ("fine percent", 0.125, "0.0%"),
        ("thousands", 12345.5, "#,##0.00"),
        ("money", 2500, '"$"#,##0'),
        ("days", 3, '0" days"'),
        ("yes", True, "General"),
        ("no", False, "General"),
    ]:
        sheet.append([label, value])
        sheet.cell(sheet.max_row, 2).number_format = code
    sheet = book.create_sheet("Formulas")
    for row in [("sum", "=0.1+0.2"), ("empty", '=""'), ("zero", "=1/0"), ("lost", "=#REF!")]:
        sheet.append(row)
    sheet = book.create_sheet("Merged")
    for row in [["Cast"], ["Wren", "Heroes"], ["Ada"], ["Ogre & co,  ltd", "Foes", "x"]]:
        sheet.append(row)
    sheet["A2"].comment = openpyxl.comments.Comment("Not a name", "Referee")
    sheet.merge_cells("A1:C1")
    sheet.merge_cells("B2:C3")
    sheet = book.create_sheet("Half")
    sheet["A1"], sheet["A1"].number_format = 0.285, "0%"
    sheet.sheet_state = "hidden"
    return book


def hidden_sheet():
    book = openpyxl.Workbook()
    book.active.append(["Name", "Side"])
    book.create_sheet("Blank")
    book.create_sheet("Helper").append(["Rank", 30])
    book["Helper"].sheet_state = "hidden"
    return book


for name, make in ("cells", cells), ("hidden-sheet", hidden_sheet):
    source = HERE / f"{name}-openpyxl.xlsx"
    make().save(source)
    for kind in "xlsx", "ods", "xls":
        with tempfile.TemporaryDirectory() as out:
            convert = ["soffice", "--headless", "--convert-to", kind, "--outdir", out, source]
            subprocess.run(convert, check=True)
            made = Path(out) / f"{source.stem}.{kind}"
            shutil.move(made, HERE / f"{name}-libreoffice.{kind}")

book = openpyxl.Workbook()
book.epoch = CALENDAR_MAC_1904
book.active.append([BORN, "#REF!", -1])
book.active["A1"].number_format = book.active["C1"].number_format = "mm-dd-yy"
book.save(HERE / "1904-openpyxl.xlsx")

book = xlwt.Workbook()
book.dates_1904 = True
sheet = book.add_sheet("Sheet")
sheet.write(0, 0, BORN, xlwt.easyxf(num_format_str="M/D/YY"))
sheet.row(0).set_cell_error(1, "#REF!")
sheet.write(0, 2, 0.35, xlwt.easyxf(num_format_str="0%"))
sheet.write(0, 3, xlwt.Formula("1+1"))
book.save(HERE / "1904-xlwt.xls")

book = opendocument.OpenDocumentSpreadsheet()
sheet, row = table.Table(name="Sheet"), table.TableRow()
row.addElement(table.TableCell(valuetype="date", datevalue="1962-08-10"))
row.addElement(table.TableCell(valuetype="percentage", value=0.35))
row.addElement(table.TableCell(formula="of:=1+1"))
row.addElement(table.TableCell(valuetype="string", numbercolumnsrepeated=2))
row.lastChild.addElement(text.P(text="Ex"))
sheet.addElement(row)
book.spreadsheet.addElement(sheet)
book.save(HERE / "bare-odfpy.ods")
