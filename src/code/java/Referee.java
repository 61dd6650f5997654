// Lists the entities of Java sources as javac's parser sees them. ../compiler-process.ts describes its input and
// output. It is one file so that `java` can run it from source.

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.Modifier;
import javax.tools.*;

public class Referee {
    static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, Locale.ROOT, UTF_8);
    /** Folding "a" + "b" into one literal would lose positions. */
    static final List<String> OPTIONS = List.of("-proc:none", "-XDallowStringFolding=false");
    static final long STACK_BYTES = 64L << 20;
    static final int SIGNATURE_LENGTH = 200;
    static final Pattern ESCAPE = Pattern.compile("\\\\\\\\|\\\\u+(\\p{XDigit}{4})");

    /** `text` has its Unicode escapes decoded; `doc` is the last Javadoc comment since the token before. */
    record Token(int start, int end, String text, String doc) {}

    final String source;
    final CompilationUnitTree unit;
    final SourcePositions positions;
    final List<Token> tokens = new ArrayList<>();
    final int[] newlines;
    final List<Object> entities = new ArrayList<>();

    Referee(String source, CompilationUnitTree unit, SourcePositions positions) {
        this.source = source;
        this.unit = unit;
        this.positions = positions;
        newlines = Pattern.compile("\n").matcher(source).results().mapToInt(MatchResult::start).toArray();
        scan();
    }

    public static void main(String[] args) {
        new Thread(null, Referee::serve, "referee", STACK_BYTES).start();
    }

    static void serve() {
        var in = new BufferedInputStream(System.in);
        System.out.println("ready");
        try {
            for (String header; (header = readLine(in)) != null; ) {
                byte[] source = in.readNBytes(Integer.parseInt(header.split(" ")[0]));
                System.out.println(json(answer(new String(source, UTF_8))));
                if (System.out.checkError()) return;
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static String readLine(InputStream in) throws IOException {
        var line = new StringBuilder();
        for (int c; (c = in.read()) != '\n'; line.append((char) c)) {
            if (c < 0) return null;
        }
        return line.toString();
    }

    static Map<String, Object> answer(String source) throws IOException {
        try {
            return parse(source);
        } catch (StackOverflowError | RuntimeException error) {
            // javac wraps what goes wrong inside it.
            boolean overflowed = error instanceof StackOverflowError || error.getCause() instanceof StackOverflowError;
            return overflowed
                ? problem("too-deep", "is nested too deeply for javac")
                : problem("compiler-crash", "crashed the compiler: " + error);
        }
    }

    static Map<String, Object> problem(String code, String message) {
        return map("problem", map("code", code, "message", message));
    }

    static Map<String, Object> parse(String source) throws IOException {
        var file = new SimpleJavaFileObject(URI.create("string:///Source.java"), JavaFileObject.Kind.SOURCE) {
            @Override public CharSequence getCharContent(boolean ignoreErrors) { return source; }
        };
        var problems = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) COMPILER.getTask(Writer.nullWriter(), FILES, problems, OPTIONS, null, List.of(file));
        CompilationUnitTree unit = task.parse().iterator().next();
        for (var found : problems.getDiagnostics()) {
            if (found.getKind() != Diagnostic.Kind.ERROR) continue;
            String cause = found.getMessage(Locale.ROOT).lines().findFirst().orElse("");
            return problem("syntax-error", "line " + found.getLineNumber() + ": " + cause);
        }
        var referee = new Referee(source, unit, Trees.instance(task).getSourcePositions());
        for (Tree tree : unit.getTypeDecls()) {
            if (tree instanceof ClassTree type) referee.type(type, List.of());
        }
        return map("entities", referee.entities);
    }

    // Declarations. Ranges are token indexes, the end exclusive.

    void type(ClassTree type, List<String> scope) {
        if (positions.getEndPosition(unit, type) < 0) { // the unwritten class of a compact source file
            members(type, scope, new ArrayList<>());
            return;
        }
        int first = first(type, type.getModifiers());
        int brace = first;
        for (int depth = 0; depth > 0 || !is(brace, "{"); brace++) {
            if (is(brace, "(")) depth++;
            if (is(brace, ")")) depth--;
        }
        String kind = switch (type.getKind()) {
            case INTERFACE, ANNOTATION_TYPE -> "interface";
            case ENUM -> "enum";
            default -> "class";
        };
        String name = written(type.getSimpleName(), first);
        var bases = new ArrayList<Tree>(type.getImplementsClause());
        if (type.getExtendsClause() != null) bases.add(0, type.getExtendsClause());
        var constants = new ArrayList<String>();
        var entity = add(name, kind, scope, type, type.getModifiers(), first, text(first, brace));
        entity.put("base_classes", bases.stream().map(this::text).toList());
        entity.put("enum_members", constants);
        var inner = new ArrayList<>(scope);
        inner.add(name);
        members(type, inner, constants);
    }

    void members(ClassTree type, List<String> scope, List<String> constants) {
        boolean inInterface = type.getKind() == Tree.Kind.INTERFACE || type.getKind() == Tree.Kind.ANNOTATION_TYPE;
        int statement = -1;
        String prefix = "";
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree nested) type(nested, scope);
            if (member instanceof MethodTree method) method(method, type, scope);
            if (!(member instanceof VariableTree field)) continue;
            if (!inInterface && !isStatic(field.getModifiers())) continue;
            int first = first(field, field.getModifiers());
            // A constant starts with its name, and a static field with a modifier.
            if (type.getKind() == Tree.Kind.ENUM && is(first, field.getName())) {
                constants.add(text(first, first + 1));
                continue;
            }
            int name = (field.getInitializer() == null ? end(field) : start(field.getInitializer())) - 1;
            while (!is(name, field.getName())) name--;
            boolean later = first == statement; // the b of `int a, b;`
            if (!later) prefix = text(first, name);
            statement = first;
            String signature = later ? prefix + " " + text(name, end(field)) : text(first, end(field));
            int start = later ? name : first;
            add(text(name, name + 1), "module_variable", scope, field, field.getModifiers(), start, signature)
                .put("is_static", true);
        }
    }

    void method(MethodTree method, ClassTree owner, List<String> scope) {
        int first = first(method, method.getModifiers());
        int body = method.getBody() == null ? end(method) : start(method.getBody());
        String name = written(method.getReturnType() == null ? owner.getSimpleName() : method.getName(), first);
        // javac copies the record's components into a compact constructor; those lie before it.
        var parameters = method.getParameters().stream()
            .filter(parameter -> start(parameter) > first)
            .map(parameter -> written(parameter.getName(), start(parameter)))
            .toList();
        String kind = scope.isEmpty() ? "function" : "method";
        add(name, kind, scope, method, method.getModifiers(), first, text(first, body)).put("parameters", parameters);
    }

    Map<String, Object> add(
        String name, String kind, List<String> scope, Tree tree, ModifiersTree modifiers, int first, String signature
    ) {
        if (signature.codePointCount(0, signature.length()) > SIGNATURE_LENGTH) {
            signature = signature.substring(0, signature.offsetByCodePoints(0, SIGNATURE_LENGTH - 1)) + "\u2026";
        }
        // javac files `<T> @A T f()`'s annotation among the modifiers; the rules don't.
        int limit = tree instanceof MethodTree method && !method.getTypeParameters().isEmpty()
            ? start(method.getTypeParameters().get(0))
            : tokens.size();
        var annotations = modifiers.getAnnotations().stream().filter(annotation -> start(annotation) < limit);
        var entity = map(
            "name", name,
            "entity_type", kind,
            "qualified_name", scope.isEmpty() ? name : String.join(".", scope) + "." + name,
            "line_start", line(tokens.get(first).start),
            "line_end", line(tokens.get(end(tree) - 1).end - 1),
            "signature", signature,
            "docstring", docstring(tokens.get(start(tree)).doc),
            "parent_class", scope.isEmpty() ? null : scope.get(scope.size() - 1),
            "decorators", annotations.map(annotation -> text(annotation.getAnnotationType())).toList(),
            "base_classes", List.of(),
            "parameters", List.of(),
            "is_async", false,
            "is_static", isStatic(modifiers),
            "enum_members", List.of());
        entities.add(entity);
        return entity;
    }

    static boolean isStatic(ModifiersTree modifiers) {
        return modifiers.getFlags().contains(Modifier.STATIC);
    }

    static String docstring(String comment) {
        if (comment == null) return null;
        String[] lines = comment.replaceAll("\\A/\\*++|(?<!\\*)\\*++/\\z|(?<=\\*)/\\z", "").split("\n", -1);
        int indent = Integer.MAX_VALUE;
        for (int i = 1; i < lines.length; i++) {
            lines[i] = lines[i].replaceFirst("\\A[ \t]*\\*+", "");
            if (trim(lines[i]).isEmpty()) continue;
            indent = Math.min(indent, lines[i].length() - lines[i].replaceFirst("\\A[ \t]+", "").length());
        }
        for (int i = 1; i < lines.length; i++) lines[i] = lines[i].substring(Math.min(indent, lines[i].length()));
        String text = trim(String.join("\n", lines));
        return text.isEmpty() ? null : text;
    }

    static String trim(String text) {
        return text.replaceAll("\\A\\s+|(?<!\\s)\\s++\\z", "");
    }

    // Tokens. The Tree API gives positions but no tokens or comments, so they are found here.

    void scan() {
        var decoded = new StringBuilder();
        int[] offsets = new int[source.length() + 1]; // from `decoded` back to `source`
        int copied = 0;
        for (Matcher escape = ESCAPE.matcher(source); copied < source.length(); ) {
            boolean found = escape.find();
            int stop = !found ? source.length() : escape.group(1) == null ? escape.end() : escape.start();
            for (; copied < stop; decoded.append(source.charAt(copied++))) offsets[decoded.length()] = copied;
            if (found && escape.group(1) != null) {
                offsets[decoded.length()] = copied;
                decoded.append((char) Integer.parseInt(escape.group(1), 16));
                copied = escape.end();
            }
        }
        offsets[decoded.length()] = source.length();
        String code = decoded.toString(), doc = null;
        for (int at = 0, end; at < code.length(); at = end) {
            char c = code.charAt(at);
            end = at + 1;
            if (c <= ' ') continue;
            if (code.startsWith("//", at)) {
                while (end < code.length() && code.charAt(end) != '\n' && code.charAt(end) != '\r') end++;
                continue;
            }
            if (code.startsWith("/*", at)) {
                end = code.indexOf("*/", at + 2) + 2;
                if (code.startsWith("/**", at) && end - at > 4) doc = source.substring(offsets[at], offsets[end]);
                continue;
            }
            if (c == '"' || c == '\'') {
                String quote = code.startsWith("\"\"\"", at) ? "\"\"\"" : String.valueOf(c);
                end = at + quote.length();
                while (!code.startsWith(quote, end)) end += code.charAt(end) == '\\' ? 2 : 1;
                end += quote.length();
            } else if (isWordPart(c)) {
                while (end < code.length() && isWordPart(code.charAt(end))) end++;
            }
            tokens.add(new Token(offsets[at], offsets[end], code.substring(at, end), doc));
            doc = null;
        }
    }

    static boolean isWordPart(char c) {
        return Character.isJavaIdentifierPart(c) || Character.isSurrogate(c);
    }

    int index(long offset) {
        var wanted = new Token((int) offset, 0, null, null);
        int found = Collections.binarySearch(tokens, wanted, Comparator.comparingInt(Token::start));
        return found < 0 ? -found - 1 : found;
    }

    int start(Tree tree) {
        return index(positions.getStartPosition(unit, tree));
    }

    /** A closing `;` or `,` is not counted. */
    int end(Tree tree) {
        int end = index(positions.getEndPosition(unit, tree));
        return is(end - 1, ";") || is(end - 1, ",") ? end - 1 : end;
    }

    /** The declaration's first token that is no annotation. */
    int first(Tree tree, ModifiersTree modifiers) {
        int first = start(tree);
        for (AnnotationTree annotation : modifiers.getAnnotations()) {
            if (start(annotation) == first) first = end(annotation);
        }
        return first;
    }

    boolean is(int index, CharSequence text) {
        return tokens.get(index).text.contentEquals(text);
    }

    /** A name as the source spells it, escapes and all. */
    String written(CharSequence name, int from) {
        while (!is(from, name)) from++;
        return text(from, from + 1);
    }

    String text(Tree tree) {
        return text(start(tree), end(tree));
    }

    String text(int from, int to) {
        var text = new StringBuilder();
        for (int i = from; i < to; i++) {
            if (i > from && tokens.get(i).start > tokens.get(i - 1).end) text.append(' ');
            text.append(source, tokens.get(i).start, tokens.get(i).end);
        }
        return text.toString().replaceAll("\\s+", " ");
    }

    int line(int offset) {
        int found = Arrays.binarySearch(newlines, offset);
        return found < 0 ? -found : found + 1;
    }

    // Output.

    static Map<String, Object> map(Object... pairs) {
        var map = new LinkedHashMap<String, Object>();
        for (int i = 0; i < pairs.length; i += 2) map.put((String) pairs[i], pairs[i + 1]);
        return map;
    }

    static String json(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                .map(entry -> json(entry.getKey()) + ":" + json(entry.getValue()))
                .collect(joining(",", "{", "}"));
        }
        if (value instanceof List<?> list) return list.stream().map(Referee::json).collect(joining(",", "[", "]"));
        if (!(value instanceof String text)) return String.valueOf(value);
        var out = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c == '"' || c == '\\') out.append('\\').append(c);
            else if (c == '\n') out.append("\\n");
            else if (c < ' ' || c > '~') out.append("\\u").append(HexFormat.of().toHexDigits(c));
            else out.append(c);
        }
        return out.append('"').toString();
    }
}
