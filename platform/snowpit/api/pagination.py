from rest_framework.pagination import CursorPagination, PageNumberPagination


class NewestFirst(CursorPagination):
    """A cursor costs the same on any page, and skips nothing while rows are being added."""

    ordering = "-id"
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class Numbered(PageNumberPagination):
    """For lists that keep an order of their own."""

    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500
