<worksheet><numFmt numFmtId="164" formatCode="0000"/><cellXfs><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs>
<sst><si><t>id</t></si><si><r><t>a_x0009_</t></r><r><t><![CDATA[b]]></t></r></si></sst>
<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c><c r="D1" t="inlineStr"><is><t>n</t></is></c></row>
<row r="2"><c r="A2" s="1"><v>7</v></c><c s="0"><v>45000.5</v></c><c t="b"><v>1</v></c><c><f>1</f><v>0</v></c></row>
<row r="5"><c r="A5" s="1"><v>8</v></c><c r="D5" s="2"><v>1.25</v></c></row></sheetData>
<mergeCells><mergeCell ref="B2:B5"/></mergeCells></worksheet>
