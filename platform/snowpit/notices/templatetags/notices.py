from django import template

from snowpit.accounts.models import User
from snowpit.operations.mail import mail_failure
from snowpit.operations.models import Flag

register = template.Library()


@register.filter
def unread(user: User) -> int:
    return user.notices.filter(is_read=False).count()


@register.simple_tag
def failed_mail() -> Flag | None:
    return mail_failure().first()
