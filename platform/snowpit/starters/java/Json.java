// A small JSON reader. It trusts its input, which comes from the referee.

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@SuppressWarnings("unchecked")
final class Json {
    private final Object value;

    private Json(Object value) { this.value = value; }

    boolean isNull() { return value == null; }
    boolean bool() { return (Boolean) value; }
    double number() { return (Double) value; }
    int integer() { return (int) number(); }
    String text() { return (String) value; }
    List<Json> items() { return (List<Json>) value; }
    Map<String, Json> members() { return (Map<String, Json>) value; }
    Json get(int index) { return items().get(index); }

    /** An object's member, or a null if it has none of that name. */
    Json get(String key) { return isNull() ? this : members().getOrDefault(key, new Json(null)); }

    static Json parse(String line) { return new Reader(line).value(); }

    static String quote(String plain) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : plain.toCharArray()) {
            boolean escaped = c == '"' || c == '\\' || c < ' ' || c > '~';
            quoted.append(escaped ? String.format("\\u%04x", (int) c) : String.valueOf(c));
        }
        return quoted.append('"').toString();
    }

    private static final class Reader {
        private final String line;
        private int at;

        Reader(String line) { this.line = line; }

        Json value() {
            if (peek() == '"') return new Json(string());
            if (skip('[')) {
                List<Json> items = new ArrayList<>();
                while (!skip(']')) items.add(value());
                return new Json(items);
            }
            if (skip('{')) {
                Map<String, Json> members = new LinkedHashMap<>();
                while (!skip('}')) members.put(string(), value());
                return new Json(members);
            }
            int start = at;
            while (",]} ".indexOf(line.charAt(at)) < 0) at++;
            String word = line.substring(start, at);
            if (word.equals("null")) return new Json(null);
            if (word.equals("true") || word.equals("false")) return new Json(word.equals("true"));
            return new Json(Double.parseDouble(word));
        }

        /** The next character that is not space, a comma or a colon. */
        private char peek() {
            while (" \t,:".indexOf(line.charAt(at)) >= 0) at++;
            return line.charAt(at);
        }

        private boolean skip(char wanted) {
            if (peek() != wanted) return false;
            at++;
            return true;
        }

        private String string() {
            StringBuilder plain = new StringBuilder();
            skip('"');
            for (char c; (c = line.charAt(at++)) != '"'; ) plain.append(c == '\\' ? escape() : c);
            return plain.toString();
        }

        private char escape() {
            char name = line.charAt(at++);
            if (name == 'u') return (char) Integer.parseInt(line.substring(at, at += 4), 16);
            int place = "bfnrt".indexOf(name);
            return place < 0 ? name : "\b\f\n\r\t".charAt(place);
        }
    }
}
