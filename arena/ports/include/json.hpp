// A small JSON reader. It trusts its input, which comes from the referee.

#pragma once

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

struct Json {
    enum class Kind { Null, Bool, Number, String, Array, Object };

    Kind kind = Kind::Null;
    double number = 0;        // a number; 1 for true and 0 for false
    std::string text;         // a string, in UTF-8
    std::vector<Json> items;  // an array's items or an object's members
    std::string key;          // its name, if it is a member of an object

    bool is_null() const { return kind == Kind::Null; }
    int integer() const { return static_cast<int>(number); }
    const Json& operator[](std::size_t index) const { return items.at(index); }

    // An object's member, or a null if it has none of that name.
    const Json& operator[](std::string_view name) const {
        static const Json null{};
        for (const Json& member : items)
            if (member.key == name) return member;
        return null;
    }

    static Json parse(const std::string& line) {
        const char* at = line.c_str();
        return read_value(at);
    }

    static std::string quote(std::string_view plain) {
        std::string quoted = "\"";
        for (unsigned char c : plain) {
            char letters[8];
            bool escaped = c == '"' || c == '\\' || c < ' ';
            std::snprintf(letters, sizeof letters, escaped ? "\\u%04x" : "%c", c);
            quoted += letters;
        }
        return quoted + '"';
    }

private:
    // The next character that is not space, a comma or a colon.
    static char peek(const char*& at) {
        while (*at == ',' || *at == ':' || (*at > 0 && *at <= ' ')) ++at;
        return *at;
    }

    static Json read_value(const char*& at) {
        Json value;
        const char first = peek(at);
        if (first == '"') {
            value.kind = Kind::String;
            value.text = read_string(at);
        } else if (first == '[' || first == '{') {
            value.kind = first == '[' ? Kind::Array : Kind::Object;
            for (++at; peek(at) && *at != ']' && *at != '}';) {
                std::string name = first == '{' ? read_string(at) : "";
                value.items.push_back(read_value(at));
                value.items.back().key = name;
            }
            if (*at) ++at;
        } else if (std::isalpha(first)) {
            value.kind = first == 'n' ? Kind::Null : Kind::Bool;
            value.number = first == 't';
            while (std::isalpha(*at)) ++at;
        } else {
            char* end;
            value.kind = Kind::Number;
            value.number = std::strtod(at, &end);
            at = end;
        }
        return value;
    }

    static std::string read_string(const char*& at) {
        std::string plain;
        for (++at; *at && *at != '"';) {
            if (*at != '\\') {
                plain += *at++;
                continue;
            }
            const unsigned code = read_escape(at);
            int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
            plain += static_cast<char>(more ? 0xff80 >> more | code >> 6 * more : code);
            while (more--) plain += static_cast<char>(0x80 | (code >> 6 * more & 0x3f));
        }
        if (*at) ++at;
        return plain;
    }

    // From a backslash on, as a code point.
    static unsigned read_escape(const char*& at) {
        const char name = at[1];
        at += 2;
        if (name != 'u') {
            const auto place = std::string_view("bfnrt").find(name);
            return place == std::string_view::npos ? name : "\b\f\n\r\t"[place];
        }
        const unsigned code = std::stoul(std::string(at, 4), nullptr, 16);
        at += 4;
        const bool paired = code >> 10 == 0x36 && *at == '\\';
        return paired ? 0x10000 + ((code & 0x3ff) << 10) + (read_escape(at) & 0x3ff) : code;
    }
};
