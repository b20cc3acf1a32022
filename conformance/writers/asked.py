"""Questions and pages of print with their right answers. Python's tests hold it to them, and the ports follow."""

from seesay.readers.findings import Code, Codes, Display, Findings, Line, Print, Shown

# By topic. Those of `find` are followed by what they seek.
QUESTIONS: dict[str | None, list[str]] = {
    "what": [
        *["What is this?", "hi which flavour is this please", "whats in this can thank you", "is this tea or coffee"],
        *["这是什么？", "你好请问这个是什么口味的", "帮我看看这是啥", "这是可乐吗"],
    ],
    "date": [
        *["When does it expire?", "whats the use by date", "is this milk still good", "WHEN WAS IT MADE"],
        *["保质期到什么时候？", "这个过期了吗", "生产日期是哪天", "还能吃多久", "can i eat this or has it expired"],
    ],
    "total": ["How much is it?", "how much", "what do i owe", "what’s the price", "一共多少钱？", "这个怎么卖"],
    "display": [
        *["What does the display say?", "whats my blood sugar", "how much do i weigh", "what is the meter reading"],
        *["显示屏上是多少？", "现在多少度", "血压是多少"],
    ],
    "colour": ["What colour is this?", "is this shirt black or navy", "这是什么颜色？", "这件是红色的吗"],
    "light": ["Is the light on?", "did i leave the lights on", "is it dark in here", "灯开着吗？", "关灯了没有"],
    "read": ["what does it say", "read this please", "whats on my computer screen", "上面写了什么", "念一下"],
    "code": ["scan the barcode", "what does this ＱＲ code say", "扫一下二维码"],
    "find": [
        *["does it contain nuts>nuts", "what are the directions>directions", "is it gluten-free?>gluten"],
        *["Does this have any sesame or peanuts in it?>peanuts,sesame", "how much sugar is in it>sugar"],
        *["find the word refund>refund", "这个含花生吗>peanuts", "里面有没有芝麻>芝麻", "一次吃几片>a dose"],
        "does it contain milk or mustard>milk,mustard",
    ],
    None: [
        *["", "hello", "is it safe to eat", "can i take this", "who is this man", "do these socks match"],
        *["今天天气怎么样", "这个能吃吗", "(.*[{"],
    ],
}

# A question, the print, and the answer's status, value and some of its words. See `page` for the print.
Case = tuple[str, str, str, str | None, str]

DATES: list[Case] = [
    ("expiry", print_, status, value, words)
    for print_, status, value, words in [
        ("BEST BEFORE 04 MAR 2027", "ok", "2027-03-04", "Best before 4 March 2027."),
        ("Use by 25/12/27", "ok", "2027-12-25", "Use by 25 December 2027."),
        ("Best By FEB/26/27 10:48 A2", "ok", "2027-02-26", "Best before"),
        ("EXPMAR2027", "ok", "2027-03", "Expires March 2027."),
        ("LOT 2026/05 EXP 03/2028", "ok", "2028-03", "Expires"),
        ("BB/MA 2027 AL 09", "ok", "2027-04-09", "9 April"),
        ("SELL BY 12-25-2027", "ok", "2027-12-25", "Sell by"),
        ("EXP 03/04/27", "ok", None, "Expires 03/04/27. That is as printed"),
        ("EXP 03/27", "ok", None, "Expires 03/27."),
        ("USE BY 14 MAR", "ok", None, "Use by 14 MAR."),
        ("Best before (DD/MM/YYYY)\n03/04/2027", "ok", "2027-04-03", "Best before 3 April"),
        ("MFG 2026.03.04 EXP 2027.03.03", "ok", "2027-03-03", "Expires"),
        ("P:13.03.2026\nE:13.09.2026", "ok", "2026-09-13", "Expires"),
        ("Packed on|14 Jan 2027\nUse by|21 Jan 2027", "ok", "2027-01-21", "Use by"),
        ("MFG DATE|EXP DATE\n2026-01-14|2028-01-13", "ok", "2028-01-13", "Expires"),
        ("MFG/EXP 2026.03.04 2027.03.03", "ok", "2027-03-03", "The last date on it is 3 March 2027."),
        ("EXP 2026.03.04\n2027.03.03", "unsure", "2027-03-03", "It also has 4 March 2026"),
        ("Manufactured by Acme\nAUG292027\n10:48", "ok", "2027-08-29", "I can't see what it is for"),
        ("2027.03.0412:30", "ok", "2027-03-04", "4 March"),
        ("?EXP 2027.03.04", "unsure", "2027-03-04", "I'm not sure"),
        ("?Ingredients: oats\n\n\n\nEXP 2027.03.04", "ok", "2027-03-04", "Expires"),
        ("~EXP 2026.03.04\nEXP 2027.03.04", "ok", "2027-03-04", "Expires"),
        ("MFD 04 MAR 2026", "unusable", None, "I didn't see when it expires. Made 4 March 2026. Try the lid"),
        ("Best before: see lid\nTel 020-12-2027\n12.50 g\n5012345202703", "unusable", None, "I didn't see a date."),
        ("EXP 2027.02.30", "unusable", None, "I didn't see a date."),
        ("生产日期：2026年8月31日\n保质期：6个月", "ok", "2027-02-28", "Made 31 August 2026. It keeps for 6 months."),
        ("生产日期：见封口\n保质期|十八个月\n\n\n\n20260304", "ok", "2027-09-04", "That is until 4 September 2027."),
        ("生产日期 2026/12/20\n保质期：常温下45天", "ok", "2027-02-03", "45 days"),
        ("生产日期：见瓶盖\n\n\n\n2026/12/20", "unusable", None, "Made 20 December 2026"),
        ("保质期：1年", "unusable", None, "It keeps for 1 year."),
        ("生产日期 2026.03.04\n有效期至２０２８年０２月", "ok", "2028-02", "Expires February 2028."),
        ("@(01)09523037959048(17)300700\nEXP 07/2030", "ok", "2030-07", "Expires July 2030."),
        ("@(01)09523037959048(15)270403\nBB 03/04/27", "ok", "2027-04-03", "Best before 3 April 2027."),
        ("@(01)09523037959048(17)300713\nEXP 2029-01-20", "unsure", None, "13 July 2030 and 20 January 2029"),
        ("保质期至2027年3月4日", "ok", "2027-03-04", "Best before"),
    ]
] + [("when was it made", "MFG 2026.03.04 EXP 2027.03.03", "ok", "2026-03-04", "Made 4 March 2026.")]

TOTALS: list[Case] = [
    ("how much", print_, status, value, words)
    for print_, status, value, words in [
        ("Subtotal|18.92\nTax|1.51\nTOTAL|$20.43\nCASH|50.00\nCHANGE|29.57", "ok", "20.43", "The total is $20.43."),
        ("Total qty|3\nTotal|8.48\nRounding|0.02\nTotal|8.50\nTotal savings|12.00", "ok", "8.50", "8.50"),
        ("Total incl. VAT|9.90\nVISA|9.90\nTotal|8.25|1.65", "ok", "9.90", "9.90"),
        ("Total|500.00\nPaid|200.00\nBalance due|300.00", "ok", "300.00", "300.00"),
        ("Total|12.00\nCard|12.00\nBalance due|0.00", "ok", "12.00", "12.00"),
        ("AMOUNT DUE\n£1,204.50", "ok", "1204.50", "£1204.50"),
        ("Summe|1.204,50 €", "ok", "1204.50", "1204.50 €"),
        ("Tea|1.50\nT0#@L|1.50\nCash|2.00\nChange|0.50", "ok", "1.50", "1.50"),
        ("Total amount|1.50\nAccepted total|2.00\nChange|0.50", "ok", "1.50", "1.50"),
        ("TOTAL|28.43\nCASH|50.00\nCHANGE|29.57", "unsure", "28.43", "I'm not sure"),
        ("Tea|1.50\nCake|3.00\nSubtotal|4.50", "unsure", None, "only a subtotal"),
        ("Tea|1.50\nCake|3.00\nCASH|$50.00\nCHANGE|$45.50", "unusable", None, "I didn't see a total"),
        ("合计：100.00\n优惠：10.00\n应付：90.00\n实收：100.00\n找零：10.00", "ok", "90.00", "90.00"),
        ("合计|￥58.00\n优惠|-8.00\n实付|￥50.00", "ok", "50.00", "¥50.00"),
        ("共计 35元", "ok", "35", "35元"),
        ("Coffee 1.25 kg\n~$9.95\n$6.95\n$5.56/kg", "ok", "6.95", "The price is $6.95."),
        ("Was £4.00 Now £2.50", "ok", "2.50", "£2.50"),
        ("Tea $2.00\nCake $3.50", "unsure", "2.00", "I'm not sure"),
        ("Take 2.50 ml", "unusable", None, "I didn't see a total"),
    ]
]

_LABEL = "Ingredients: oats, sugar, almonds.\n\nDirections:\nAdd hot milk and stir.\n\nWarning: may be hot."
FINDS: list[Case] = [
    ("does it contain nuts", _LABEL, "ok", None, "It says: Ingredients: oats, sugar, almonds."),
    ("what are the directions", _LABEL, "ok", None, "Directions: Add hot milk and stir."),
    ("does it contain sesame", _LABEL, "unusable", None, "I didn't see “sesame” mentioned"),
    ("does it contain oats or eggs", _LABEL, "ok", None, "almonds. I didn't see egg mentioned"),
    ("does it contain nuts", "Nutrition\n\n?coconut\n\n!sug", "unusable", None, "cut off. Some print is unclear"),
    ("does it contain nuts", "Free from:\n\n• Milk\n\n• Nuts", "ok", None, "Free from: • Nuts"),
    ("does it have berries", "With real berry {text}", "ok", None, "real berry {text}"),
    ("how much sugar", "|per 100 g|per slice\nFat|3.6 g|1.1 g\nSugars|1.4 g|0.6 g", "ok", None, "per slice: 0.6 g"),
    ("does it contain peanuts", "配料：小麦粉、花生。\n\n贮存条件：阴凉处", "ok", None, "花生"),
    ("is it safe to eat", _LABEL, "unusable", None, "A photo can't settle that."),
]

DISPLAYS: list[Case] = [
    ("what does the display say", print_, status, value, words)
    for print_, status, value, words in [
        ("#-9 °C", "ok", "-9", "The display says -9 °C."),
        ("^#0145.7\n\nkW h\n\n#4\n\n\n45189834", "ok", "0145.7", "says 0145.7 kWh."),
        ("#SYS 120\nmmHg\n\n\n#DIA 80\n\n\n#72\nPULSE", "ok", None, "SYS 120 mmHg; DIA 80; PULSE 72."),
        ("#36.6C", "ok", "36.6", "36.6 °C"),
        ("#HI", "ok", None, "says HI."),
        ("?#133", "unsure", "133", "I'm not sure"),
        ("!#33.5", "unsure", "33.5", "I'm not sure"),
        ("Acme\n\n^21.5°C", "ok", "21.5", "21.5 °C"),
        ("4518", "unsure", "4518", "I'm not sure"),
        ("Static meter\n45189834", "unusable", None, "I didn't see a reading"),
    ]
] + [("whats on the screen", "Installing updates", "ok", None, "It says: Installing updates")]

CASES = DATES + TOTALS + FINDS + DISPLAYS


def page(text: str) -> Findings:
    """Each line is a row, and | parts its cells. Marks before a cell say more of it.

    It is doubtful (?), cut off (!), crossed out (~), twice as tall (^), on a display (#), or a code (@).
    """
    lines, shown, codes = [], [], []
    for row, cells in enumerate(text.split("\n")):
        for column, cell in enumerate(cells.split("|")):
            words, left, top = cell.lstrip("?!~^#@"), 50 + 300 * column, 50 + 30 * row
            marks = cell.removesuffix(words)
            right = left + sum(10 if letter.isascii() else 20 for letter in words)
            bottom = top + (48 if "^" in marks else 24)
            box = (left, top), (right, top), (right, bottom), (left, bottom)
            line = Line(words, 0.5 if "?" in marks else 0.99, box, None, "!" in marks, "~" in marks)
            if "@" in marks:
                codes.append(Code("Data Matrix", words))
            elif words:
                lines.append(line)
            if "#" in marks:
                shown.append(Shown(max(words.split(), key=lambda word: word[-1].isdecimal()), line))
    printed = Print((1200, 900), tuple(lines))
    return Findings(print=printed, display=Display(tuple(shown)) if shown else None, codes=Codes(tuple(codes)))
