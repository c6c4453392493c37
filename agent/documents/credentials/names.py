"""Recognises credential files by name, in English, Chinese and Vietnamese."""

import re
import unicodedata
from pathlib import PurePath

from agent.documents.credentials import KEY_FILE_REASON, NAME_REASON

_DATA_SUFFIXES = r"txt|text|md|jsonl?|ya?ml|toml|ini|cfg|conf|properties|xml|[ct]sv|xls[xm]?|ods"
_KEY_FILE = rf"""(?x) id_(rsa|dsa|ecdsa|ed25519).* | .*\.(pem|key|ppk|p12|pfx|jks|keystore|kdbx|gpg|asc|env|1pux|1pif)
    | (?!(.*[-_])?(reset|change|forgot|how)[-_])
      (\S*[-_])?(credentials?|secrets?|passwords?|(api|access|private|secret)[-_\ ]?keys?|recovery[-_\ ]codes)
      (\.({_DATA_SUFFIXES}|py|js|sh))?
    | (keys?|tokens?)\.(txt|json)"""
_LIST_SUFFIX = rf"\.({_DATA_SUFFIXES}|docx?|odt|rtf|pdf|png|jpe?g)"
# The next two match a stem without separators, digits or diacritics.
_SUBJECT = (
    "passwords?|passwds?|pwds?|logins|credentials|(api|access|private|secret|ssh)keys?|(api|access|auth)tokens?"
    "|(recovery|backup)(codes|phrase)|seedphrase"
    "|(bitwarden|lastpass|keepass(xc)?|dashlane|nordpass|protonpass|roboform|enpass)(encrypted|vault)?(export|backup)"
    "|密[码碼钥鑰]|口令|私[钥鑰]|[账帐帳]密|助记词|恢复码|matkhau|khoabimat|khoarieng|makhoiphuc"
)
_QUALIFIER = (
    "my|our|all|saved|old|new|final|copy|of|and|for|list|export(ed)?|backup|master|shared|personal|work|home|family"
    "|team|office|company|admin|user(name)?s?|accounts?|login|e?mail|wifi|bank(ing)?|servers?|(web)?sites?|browser"
    "|google|chrom(e|ium)|microsoft|edge|mozilla|firefox|safari|apple|icloud|brave|opera|vivaldi|coccoc|github|aws"
    "|我的|所有|各种|常用|个人|公司|工作|网站|邮箱|银行卡?|服务器|登[录錄]|[账帐帳][号户號戶]|用户名?|浏览器|谷歌"
    "|导出|备份|副本|列表|清单|汇总|大全|记录|[和与及表本]"
    "|danhsach|taikhoan|dangnhap|cuatoi|canhan|congty|nganhang|saoluu|bansao|tonghop|cac|va"
)


def get_name_reason(path: PurePath) -> str:
    """Why the name of `path` marks it as credentials, or "".

    A name that has any word besides a subject and its qualifiers, such as "Password policy", is not marked.
    """
    if re.fullmatch(_KEY_FILE, path.name.lower()):
        return KEY_FILE_REASON
    if not re.fullmatch(_LIST_SUFFIX, path.suffix.lower()):
        return ""
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", path.stem.lower().replace("đ", "d"))))
    remainder, subject_count = re.subn(_SUBJECT, "", letters)
    return NAME_REASON if subject_count and re.fullmatch(f"({_QUALIFIER})*", remainder) else ""
