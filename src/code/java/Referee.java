// Lists the entities of Java sources as javac's parser sees them. ../compiler-process.ts describes its input and
// output. It shares no logic with the handler, so that their agreement means something.
//
// Java 17 can run a program from source only if it is one file, so this one holds four classes:
//
//   Referee       reads requests, and has javac parse each source
//   Declarations  walks javac's tree, and makes the entities
//   Tokens        the source's tokens and comments, which the tree leaves out
//   Json          writes the answers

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
    /** No annotation processor may run, and folding "a" + "b" into one literal would lose positions. */
    static final List<String> OPTIONS = List.of("-proc:none", "-XDallowStringFolding=false");
    /** javac's parser recurses, and a long chain in real code can overflow a thread's usual stack. */
    static final long STACK_BYTES = 64L << 20;

    public static void main(String[] args) {
        new Thread(null, Referee::serve, "referee", STACK_BYTES).start();
    }

    static void serve() {
        var in = new BufferedInputStream(System.in);
        System.out.println("ready Java " + System.getProperty("java.version"));
        try {
            for (String header = readLine(in); header != null; header = readLine(in)) {
                int length = Integer.parseInt(header.split(" ")[0]);
                String source = new String(in.readNBytes(length), UTF_8);
                System.out.println(Json.write(answer(source)));
                // Nobody is listening any more.
                if (System.out.checkError()) return;
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Null at the end of the input. A Reader would read on into the source, whose length is given in bytes. */
    static String readLine(InputStream in) throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) return null;
            line.append((char) next);
        }
        return line.toString();
    }

    static Map<String, Object> answer(String source) throws IOException {
        try {
            // The launcher passes over a script's `#!` line, but javac doesn't.
            return parse(source.replaceFirst("\\A#!", "// "));
        } catch (StackOverflowError | RuntimeException error) {
            // javac wraps what goes wrong inside it.
            boolean overflowed = error instanceof StackOverflowError || error.getCause() instanceof StackOverflowError;
            return overflowed
                ? problem("too-deep", "is nested too deeply for javac")
                : problem("compiler-crash", "crashed the compiler: " + error);
        }
    }

    static Map<String, Object> problem(String code, String message) {
        return Json.object("problem", Json.object("code", code, "message", message));
    }

    /** Only parses: no name is resolved, so the source's imports need not exist. */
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
        var declarations = new Declarations(new Tokens(source), unit, Trees.instance(task).getSourcePositions());
        for (Tree tree : unit.getTypeDecls()) {
            if (tree instanceof ClassTree type) declarations.addType(type, List.of());
        }
        return Json.object("entities", declarations.entities);
    }
}

/**
 * The entities of one file. A position here is the index of a token, and a range's end is the index after its last.
 * A scope is the names of the types around a declaration.
 */
class Declarations {
    static final int SIGNATURE_LENGTH = 200;

    final Tokens tokens;
    final CompilationUnitTree unit;
    final SourcePositions positions;
    final List<Object> entities = new ArrayList<>();

    Declarations(Tokens tokens, CompilationUnitTree unit, SourcePositions positions) {
        this.tokens = tokens;
        this.unit = unit;
        this.positions = positions;
    }

    void addType(ClassTree type, List<String> scope) {
        // javac puts a class that nobody wrote around the members of a compact source file.
        boolean isUnwritten = positions.getEndPosition(unit, type) < 0;
        if (isUnwritten) {
            addMembers(type, scope, new ArrayList<>());
            return;
        }
        int first = afterAnnotations(type, type.getModifiers());
        String kind = switch (type.getKind()) {
            case INTERFACE, ANNOTATION_TYPE -> "interface";
            case ENUM -> "enum";
            default -> "class";
        };
        String name = tokens.asWritten(type.getSimpleName(), first);
        // The tree has what an interface extends in its "implements" clause.
        var bases = new ArrayList<Tree>(type.getImplementsClause());
        if (type.getExtendsClause() != null) bases.add(0, type.getExtendsClause());
        var constants = new ArrayList<String>();
        var entity = add(name, kind, scope, type, type.getModifiers(), first, tokens.text(first, bodyBrace(first)));
        entity.put("base_classes", bases.stream().map(this::text).toList());
        entity.put("enum_members", constants);
        var inner = new ArrayList<>(scope);
        inner.add(name);
        addMembers(type, inner, constants);
    }

    /** The brace that opens a type's body. One in parentheses belongs to an annotation's arguments. */
    int bodyBrace(int from) {
        int index = from;
        int parentheses = 0;
        while (parentheses > 0 || !tokens.is(index, "{")) {
            if (tokens.is(index, "(")) parentheses++;
            if (tokens.is(index, ")")) parentheses--;
            index++;
        }
        return index;
    }

    /** Lists a type's members, and adds the names of an enum's constants to `constants`. */
    void addMembers(ClassTree type, List<String> scope, List<String> constants) {
        boolean inInterface = type.getKind() == Tree.Kind.INTERFACE || type.getKind() == Tree.Kind.ANNOTATION_TYPE;
        // The tree has `int a, b;` as two fields that start at the same token.
        int previousFirst = -1;
        String modifiersAndType = "";
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree nested) addType(nested, scope);
            if (member instanceof MethodTree method) addMethod(method, type, scope);
            if (!(member instanceof VariableTree field)) continue;
            if (!inInterface && !isStatic(field.getModifiers())) continue;
            int first = afterAnnotations(field, field.getModifiers());
            // An enum's constant is a static field in the tree. It starts with its name, and others with a modifier.
            if (type.getKind() == Tree.Kind.ENUM && tokens.is(first, field.getName())) {
                constants.add(tokens.text(first, first + 1));
                continue;
            }
            int name = nameIndex(field);
            if (first == previousFirst) {
                addField(field, scope, name, modifiersAndType + " " + tokens.text(name, end(field)));
            } else {
                addField(field, scope, first, tokens.text(first, end(field)));
                modifiersAndType = tokens.text(first, name);
                previousFirst = first;
            }
        }
    }

    /** The tree has no position for a field's name. It is the last token before the value that is spelled so. */
    int nameIndex(VariableTree field) {
        int index = (field.getInitializer() == null ? end(field) : start(field.getInitializer())) - 1;
        while (!tokens.is(index, field.getName())) index--;
        return index;
    }

    void addField(VariableTree field, List<String> scope, int first, String signature) {
        int name = nameIndex(field);
        var entity = add(
            tokens.text(name, name + 1), "module_variable", scope, field, field.getModifiers(), first, signature);
        // The fields of an interface are static without saying so.
        entity.put("is_static", true);
    }

    void addMethod(MethodTree method, ClassTree owner, List<String> scope) {
        int first = afterAnnotations(method, method.getModifiers());
        int signatureEnd = method.getBody() == null ? end(method) : start(method.getBody());
        // The tree calls every constructor `<init>`.
        boolean isConstructor = method.getReturnType() == null;
        String name = tokens.asWritten(isConstructor ? owner.getSimpleName() : method.getName(), first);
        // javac copies the record's components into a compact constructor; those lie before it.
        var parameters = method.getParameters().stream()
            .filter(parameter -> start(parameter) > first)
            .map(parameter -> tokens.asWritten(parameter.getName(), start(parameter)))
            .toList();
        String kind = scope.isEmpty() ? "function" : "method";
        var entity = add(name, kind, scope, method, method.getModifiers(), first, tokens.text(first, signatureEnd));
        entity.put("parameters", parameters);
    }

    /** Lists an entity whose first line is that of the token `first`. The caller replaces the fields that it has. */
    Map<String, Object> add(
        String name, String kind, List<String> scope, Tree tree, ModifiersTree modifiers, int first, String signature
    ) {
        var entity = Json.object(
            "name", name,
            "entity_type", kind,
            "qualified_name", scope.isEmpty() ? name : String.join(".", scope) + "." + name,
            "line_start", tokens.firstLine(first),
            "line_end", tokens.lastLine(end(tree) - 1),
            "signature", shorten(signature),
            "docstring", docstring(tokens.javadocBefore(start(tree))),
            "parent_class", scope.isEmpty() ? null : scope.get(scope.size() - 1),
            "decorators", decorators(tree, modifiers),
            "base_classes", List.of(),
            "parameters", List.of(),
            "is_async", false,
            "is_static", isStatic(modifiers),
            "enum_members", List.of());
        entities.add(entity);
        return entity;
    }

    static String shorten(String signature) {
        if (signature.codePointCount(0, signature.length()) <= SIGNATURE_LENGTH) return signature;
        // The ellipsis is escaped because Java 17 reads this file in the machine's own encoding.
        return signature.substring(0, signature.offsetByCodePoints(0, SIGNATURE_LENGTH - 1)) + "\u2026";
    }

    /** javac files the annotation of `<T> @A T f()` among the modifiers. By our rules it is no decorator. */
    List<String> decorators(Tree tree, ModifiersTree modifiers) {
        int limit = tree instanceof MethodTree method && !method.getTypeParameters().isEmpty()
            ? start(method.getTypeParameters().get(0))
            : Integer.MAX_VALUE;
        return modifiers.getAnnotations().stream()
            .filter(annotation -> start(annotation) < limit)
            .map(annotation -> text(annotation.getAnnotationType()))
            .toList();
    }

    static boolean isStatic(ModifiersTree modifiers) {
        return modifiers.getFlags().contains(Modifier.STATIC);
    }

    /** A Javadoc comment without its markers, the stars or slashes that start its lines, and the indentation that they share. */
    static String docstring(String comment) {
        if (comment == null) return null;
        boolean isMarkdown = comment.startsWith("///");
        // The opening slash and stars, or the closing ones. If the comment is all stars, only the last slash is left.
        String markers = "\\A/\\*++|(?<!\\*)\\*++/\\z|(?<=\\*)/\\z";
        String inner = isMarkdown ? "\n" + comment : comment.replaceAll(markers, "");
        String[] lines = inner.split("\n", -1);
        int sharedIndent = Integer.MAX_VALUE;
        // The first line follows the opening stars, so it has no margin and no indentation.
        for (int i = 1; i < lines.length; i++) {
            lines[i] = lines[i].replaceFirst(isMarkdown ? "\\A[ \t]*///" : "\\A[ \t]*\\*+", "");
            if (trim(lines[i]).isEmpty()) continue;
            int indent = lines[i].length() - lines[i].replaceFirst("\\A[ \t]+", "").length();
            sharedIndent = Math.min(sharedIndent, indent);
        }
        for (int i = 1; i < lines.length; i++) {
            lines[i] = lines[i].substring(Math.min(sharedIndent, lines[i].length()));
        }
        String text = trim(String.join("\n", lines));
        return text.isEmpty() ? null : text;
    }

    /** Takes only ASCII white space. The look-behind tries each run once, which keeps the time linear. */
    static String trim(String text) {
        return text.replaceAll("\\A\\s+|(?<!\\s)\\s++\\z", "");
    }

    int start(Tree tree) {
        return tokens.indexAt(positions.getStartPosition(unit, tree));
    }

    /** A closing `;` or `,` is not counted. */
    int end(Tree tree) {
        int end = tokens.indexAt(positions.getEndPosition(unit, tree));
        return tokens.is(end - 1, ";") || tokens.is(end - 1, ",") ? end - 1 : end;
    }

    /** The declaration's first token that is no annotation. */
    int afterAnnotations(Tree tree, ModifiersTree modifiers) {
        int first = start(tree);
        for (AnnotationTree annotation : modifiers.getAnnotations()) {
            if (start(annotation) == first) first = end(annotation);
        }
        return first;
    }

    String text(Tree tree) {
        return tokens.text(start(tree), end(tree));
    }
}

/**
 * The tokens of a source that javac has accepted, so every comment and literal is closed. A token is a word, a literal
 * or any one other character: joining them again gives the same text as real tokens would.
 */
class Tokens {
    /** A doubled backslash, which starts no escape, or a Unicode escape with its digits. */
    static final Pattern ESCAPE = Pattern.compile("\\\\\\\\|\\\\u+(\\p{XDigit}{4})");

    /** Offsets are into the source. `text` is decoded. `javadoc` is the last such comment since the token before. */
    record Token(int start, int end, String text, String javadoc) {}

    final String source;
    final int[] lineFeeds;
    /** For each offset into the decoded text, and for its end, the offset into the source. */
    final int[] sourceOffsets;
    final List<Token> list = new ArrayList<>();

    Tokens(String source) {
        this.source = source;
        lineFeeds = Pattern.compile("\n").matcher(source).results().mapToInt(MatchResult::start).toArray();
        sourceOffsets = new int[source.length() + 1];
        scan(decodeEscapes());
    }

    /** Java decodes Unicode escapes before it scans, so one can end a comment. This also fills `sourceOffsets`. */
    String decodeEscapes() {
        var decoded = new StringBuilder();
        int copied = 0;
        Matcher escape = ESCAPE.matcher(source);
        while (escape.find()) {
            String digits = escape.group(1);
            if (digits == null) continue;
            copy(copied, escape.start(), decoded);
            sourceOffsets[decoded.length()] = escape.start();
            decoded.append((char) Integer.parseInt(digits, 16));
            copied = escape.end();
        }
        copy(copied, source.length(), decoded);
        sourceOffsets[decoded.length()] = source.length();
        return decoded.toString();
    }

    void copy(int from, int to, StringBuilder decoded) {
        for (int offset = from; offset < to; offset++) {
            sourceOffsets[decoded.length()] = offset;
            decoded.append(source.charAt(offset));
        }
    }

    void scan(String code) {
        String javadoc = null;
        int start = 0;
        while (start < code.length()) {
            int end;
            if (code.charAt(start) <= ' ') {
                end = start + 1;
            } else if (opensMarkdownLine(code, start)) {
                end = lineEnd(code, start);
                while (opensMarkdownLine(code, afterIndent(code, end + 1))) end = lineEnd(code, end + 1);
                // With a blank line below, it is the heading of a section.
                boolean isJavadoc = !code.startsWith("\n", afterIndent(code, end + 1));
                if (isJavadoc) javadoc = source.substring(sourceOffsets[start], sourceOffsets[end]);
            } else if (code.startsWith("//", start)) {
                end = lineEnd(code, start);
            } else if (code.startsWith("/*", start)) {
                end = code.indexOf("*/", start + 2) + 2;
                boolean isJavadoc = code.startsWith("/**", start) && end - start > "/**/".length();
                if (isJavadoc) javadoc = source.substring(sourceOffsets[start], sourceOffsets[end]);
            } else {
                end = tokenEnd(code, start);
                list.add(new Token(sourceOffsets[start], sourceOffsets[end], code.substring(start, end), javadoc));
                javadoc = null;
            }
            start = end;
        }
    }

    /** Whether exactly three slashes stand here, first on their line. */
    static boolean opensMarkdownLine(String code, int start) {
        if (!code.startsWith("///", start) || code.startsWith("////", start)) return false;
        // A block comment that was commented out.
        if (code.startsWith("///*", start)) return false;
        return afterIndent(code, code.lastIndexOf('\n', start) + 1) == start;
    }

    static int afterIndent(String code, int start) {
        int end = start;
        while (code.startsWith(" ", end) || code.startsWith("\t", end)) end++;
        return end;
    }

    /** A source comes without carriage returns, but an escape may make one. */
    static int lineEnd(String code, int start) {
        int end = start;
        while (end < code.length() && code.charAt(end) != '\n' && code.charAt(end) != '\r') end++;
        return end;
    }

    static int tokenEnd(String code, int start) {
        char first = code.charAt(start);
        if (first == '"' || first == '\'') {
            String quotes = code.startsWith("\"\"\"", start) ? "\"\"\"" : String.valueOf(first);
            int closer = start + quotes.length();
            // A backslash takes the next character with it.
            while (!code.startsWith(quotes, closer)) closer += code.charAt(closer) == '\\' ? 2 : 1;
            return closer + quotes.length();
        }
        int end = start + 1;
        if (isWordPart(first)) {
            while (end < code.length() && isWordPart(code.charAt(end))) end++;
        }
        return end;
    }

    /** Outside literals and comments, half of a surrogate pair can only be part of a name. */
    static boolean isWordPart(char character) {
        return Character.isJavaIdentifierPart(character) || Character.isSurrogate(character);
    }

    /** The index of the first token that starts at or after an offset. */
    int indexAt(long offset) {
        var wanted = new Token((int) offset, 0, null, null);
        return insertionPoint(Collections.binarySearch(list, wanted, Comparator.comparingInt(Token::start)));
    }

    /** Where a binary search found its key, or else where the key would go. */
    static int insertionPoint(int found) {
        return found < 0 ? -found - 1 : found;
    }

    boolean is(int index, CharSequence text) {
        return list.get(index).text().contentEquals(text);
    }

    String javadocBefore(int index) {
        return list.get(index).javadoc();
    }

    /** The next use of a name from the token `from` on, as the source spells it, escapes and all. */
    String asWritten(CharSequence name, int from) {
        int index = from;
        while (!is(index, name)) index++;
        return text(index, index + 1);
    }

    /** A range of tokens as written, with one space wherever anything lies between two, and for each run within one. */
    String text(int from, int to) {
        var text = new StringBuilder();
        for (int index = from; index < to; index++) {
            Token token = list.get(index);
            if (index > from && token.start() > list.get(index - 1).end()) text.append(' ');
            text.append(source, token.start(), token.end());
        }
        return text.toString().replaceAll("\\s+", " ");
    }

    int firstLine(int index) {
        return lineAt(list.get(index).start());
    }

    int lastLine(int index) {
        return lineAt(list.get(index).end() - 1);
    }

    int lineAt(int offset) {
        return insertionPoint(Arrays.binarySearch(lineFeeds, offset)) + 1;
    }
}

/** The JDK has no JSON writer. This one writes only ASCII, so the encoding of standard output doesn't matter. */
class Json {
    /** From a key, its value, the next key and so on. It keeps their order. */
    static Map<String, Object> object(Object... pairs) {
        var object = new LinkedHashMap<String, Object>();
        for (int i = 0; i < pairs.length; i += 2) object.put((String) pairs[i], pairs[i + 1]);
        return object;
    }

    static String write(Object value) {
        if (value instanceof Map<?, ?> object) {
            return object.entrySet().stream()
                .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
                .collect(joining(",", "{", "}"));
        }
        if (value instanceof List<?> list) return list.stream().map(Json::write).collect(joining(",", "[", "]"));
        return value instanceof String text ? quote(text) : String.valueOf(value);
    }

    static String quote(String text) {
        var out = new StringBuilder("\"");
        HexFormat hex = HexFormat.of();
        for (char character : text.toCharArray()) {
            if (character == '"' || character == '\\') out.append('\\').append(character);
            else if (character == '\n') out.append("\\n");
            else if (character < ' ' || character > '~') out.append("\\u").append(hex.toHexDigits(character));
            else out.append(character);
        }
        return out.append('"').toString();
    }
}
