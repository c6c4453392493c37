"""Pictures of pages, in Noto's fonts (Debian's fonts-noto-core and fonts-noto-cjk)."""

import io
import random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

TEXTS = {
    "en": """\
The tenant shall pay a rent of $1,850 on the first working day of each month.
A deposit equal to six weeks' rent is held under reference AB-40917 until the lease ends.
Either party may give notice in writing, no later than 30 September 2026.
Repairs to the roof, the boiler and the wiring remain the landlord's duty.
Revenue grew by 12.4% to 7,306,215 dollars, while freight costs fell slightly.
Quarterly inspections (see Schedule 3) require forty-eight hours of warning.
The committee judged that the quality of the June survey was exceptional.
Keys must be returned by noon; otherwise a charge of 65.00 applies.""",
    "zh": """\
承租人应于每月第一个工作日支付租金人民币8,650元。
押金相当于两个月的租金，合同编号为AB-40917，期满后无息退还。
任何一方均可在2026年9月30日之前以书面形式通知解除本协议。
屋顶、锅炉及电线的维修责任仍由出租人承担。
报告期内营业收入增长12.4%，达到7,306,215元，运输费用略有下降。
每季度的安全检查须提前四十八小时告知，详见附件三。
董事会认为，六月份的调查结果真实、准确、完整。
钥匙应在中午之前交回，逾期将按照规定收取违约赔偿。""",
    "vi": """\
Bên thuê phải trả tiền nhà 8.650.000 đồng vào ngày làm việc đầu tiên của tháng.
Khoản đặt cọc được giữ theo hợp đồng số AB-40917 cho đến khi hết thời hạn.
Mỗi bên có quyền thông báo bằng văn bản trước ngày 30 tháng 9 năm 2026.
Việc sửa chữa mái nhà, đường ống và hệ thống điện thuộc nghĩa vụ của chủ sở hữu.
Doanh thu tăng 12,4% trong khi chi phí vận chuyển giảm nhẹ so với kỳ trước.
ĐIỀU KHOẢN CHUNG VỀ GIẢI QUYẾT TRANH CHẤP
Hội đồng quản trị nhận thấy kết quả khảo sát tháng sáu rất đáng khích lệ.
Chìa khóa phải được hoàn trả trước buổi trưa, nếu không sẽ bị phạt.""",
}


def font(text, pixels, face="Serif"):
    if any(character > "\u2e80" for character in text):
        file_name, index, package = f"Noto{face}CJK-Regular.ttc", 2, "fonts-noto-cjk"  # 2 has the simplified forms
    else:
        file_name, index, package = f"Noto{face}-Regular.ttf", 0, "fonts-noto-core"
    try:
        return ImageFont.truetype(file_name, pixels, index=index)
    except OSError:
        pytest.skip(f"needs the font {file_name} (Debian's {package})")


def draw(placed, size=(8.5, 11), dpi=200, face="Serif"):
    """`placed` has each text, of one line or several, with its left and its top in inches. The type is 11 points."""
    image = Image.new("L", (round(size[0] * dpi), round(size[1] * dpi)), 255)
    for left, top, text in placed:
        for at, line in enumerate(text.split("\n")):
            where = left * dpi, (top + at * 0.24) * dpi
            ImageDraw.Draw(image).text(where, line, 0, font(line, round(dpi * 11 / 72), face))
    return image


def worn(image, degrees=1.5):
    """As from a poor scanner: askew, blurred, grey, grainy and compressed."""
    image = image.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.7))
    grain = Image.frombytes("L", image.size, random.Random(1).randbytes(image.width * image.height))
    image = ImageChops.add(image.point(lambda it: 30 + it * 0.7), grain.point(lambda it: it // 7))
    image.save(compressed := io.BytesIO(), "JPEG", quality=45)
    return Image.open(compressed)


def errors(truth, read):
    """The edit distance. White space does not count."""
    truth, read = "".join(truth.split()), "".join(read.split())
    row = list(range(len(read) + 1))
    for at, wanted in enumerate(truth, 1):
        above, row = row, [at]
        for column, got in enumerate(read):
            row.append(min(above[column] + (wanted != got), above[column + 1] + 1, row[-1] + 1))
    return row[-1]
