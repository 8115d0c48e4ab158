#include "core/script/callparser/SourceBindings.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

/// One occurrence of an identifier, with the text before and after it on its line.
struct IdentifierUse {
    qsizetype offset = 0;
    QString textBefore;
    QString textAfter;
};

qsizetype getIndentWidth(QStringView line)
{
    return std::ranges::find_if_not(line, [](QChar character) { return character.isSpace(); }) - line.begin();
}

/// Whether the block that contains `identifierUse` extends to `useOffset`.
bool isInScopeAt(const IdentifierUse& identifierUse, const QString& code, qsizetype useOffset)
{
    static const QRegularExpression closingBracketPattern(R"(^\s*[)\]]|^\s*\} *[,);])");
    const QStringView textBetween = QStringView(code).first(useOffset + 1).sliced(identifierUse.offset);
    int depth = 0;
    for (const QChar character : textBetween) {
        depth += (character == u'{') - (character == u'}');
        if (depth < 0)
            return false;
    }
    return std::ranges::none_of(textBetween.split(u'\n').mid(1), [&](QStringView line) {
        return !line.trimmed().isEmpty() && getIndentWidth(line) < getIndentWidth(identifierUse.textBefore)
               && !line.contains(closingBracketPattern);
    });
}

/// Whether `identifierUse` could be a parameter, a loop variable or a target of a multiple assignment.
bool mayRebind(const IdentifierUse& identifierUse)
{
    static const QRegularExpression headerPattern(
        R"(\b(?:def|func|function)\b[^{:]*\([^)]*$|\blambda\b[^:]*$|\bfor\b(?!.*(?:\b(?:in|of|range)\b|:)))");
    static const QRegularExpression declarationPattern(
        R"((?:\w|[>\]]|\.\.\.)(?<!return|await|\bin|\bof|\bif|\bnot|range) +$)");
    static const QRegularExpression bindingPattern(
        R"(^(?:[\w, ]*\)? *(?:=>|->)|(?: *, *\w+)+ *[\]}]? *:?=(?!=)| *[\]}] *=(?!=)))");
    return identifierUse.textBefore.contains(headerPattern) || identifierUse.textBefore.contains(declarationPattern)
           || identifierUse.textAfter.contains(bindingPattern);
}

} // namespace

QString maskCommentsAndStrings(QString source)
{
    static const QRegularExpression commentOrStringPattern(
        R"((?s)("{3}|'{3}|`).*?\1|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|/\*.*?\*/|(?://|#)[^\n]*)");
    for (const QRegularExpressionMatch& match : commentOrStringPattern.globalMatch(QString(source))) {
        const qsizetype preservedLength = QStringView(u"/#").contains(match.capturedView().front()) ? 0 : 1;
        std::fill(source.begin() + match.capturedStart() + preservedLength, source.begin() + match.capturedEnd(), u' ');
    }
    return source;
}

std::optional<SourceBinding> findBinding(const QString& name, const QString& code, qsizetype useOffset)
{
    constexpr qsizetype maxContextLength = 300;
    static const QRegularExpression assignmentPattern(R"(^(?:: ?[\w\[\]]+)? *([:+]?)=(?![=>])|^(\.setScriptText\())");
    static const QRegularExpression namedArgumentPattern(R"([(,]\s*$)");
    static const QRegularExpression conditionalPattern(R"((?:\b(?:if|else|elif|for|while|case)\b|,)[^;{]*$)");
    static const QRegularExpression selfPrefixPattern(R"(\b(?:this|self|cls)\.$)");
    static const QRegularExpression mutationPattern(R"(^(?:\.(?!(?:length|size|toArray)\b)|\[.*\] *=(?!=)))");
    static const QRegularExpression incrementPattern(R"(^ *(?:\+\+|--|[-+*/]=))");
    const QRegularExpression namePattern(
        QStringLiteral(R"((?<![\w$])%1(?![\w$]))").arg(QRegularExpression::escape(name)));

    std::optional<SourceBinding> binding;
    bool isIncremented = false;
    int assignmentCount = 0;
    bool isField = false;
    for (const QRegularExpressionMatch& match : namePattern.globalMatch(name.isEmpty() ? QString() : code)) {
        const qsizetype offset = match.capturedStart();
        const QString precedingText = QStringView(code).first(offset).right(maxContextLength).toString();
        const IdentifierUse identifierUse{offset, precedingText.section(u'\n', -1),
                                          code.mid(match.capturedEnd(), maxContextLength).section(u'\n', 0, 0)};
        const QRegularExpressionMatch assignment = assignmentPattern.match(identifierUse.textAfter);
        const bool isArgument =
            identifierUse.textAfter.startsWith(u'=') && precedingText.contains(namedArgumentPattern);
        const bool isAssignment = assignment.hasMatch() && !isArgument;
        isIncremented |= identifierUse.textAfter.contains(incrementPattern) || identifierUse.textBefore.endsWith(u"++")
                         || identifierUse.textBefore.endsWith(u"--");
        assignmentCount += isAssignment;
        if (offset >= useOffset)
            continue;
        if (isAssignment) {
            using enum SourceBinding::Kind;
            isField = identifierUse.textBefore.contains(selfPrefixPattern) || assignment.capturedLength(2) > 0;
            const bool isOtherObjectMember = identifierUse.textBefore.endsWith(u'.') && !isField;
            binding = {assignment.capturedLength(2) > 0 ? ScriptText
                       : assignment.captured(1) == u"+" ? AppendAssignment
                                                        : Assignment,
                       offset, match.capturedEnd() + assignment.capturedLength()};
            if (isOtherObjectMember || identifierUse.textBefore.contains(conditionalPattern)
                || (!isField && !isInScopeAt(identifierUse, code, useOffset)))
                binding.reset();
        } else if (binding && !isField && mayRebind(identifierUse)) {
            binding.reset();
        } else if (binding) {
            binding->mayBeMutated |= identifierUse.textAfter.contains(mutationPattern);
        }
    }
    if (!binding || (isField && binding->kind != SourceBinding::Kind::ScriptText && assignmentCount > 1))
        return {};
    binding->isIncremented = isIncremented;
    return binding;
}

} // namespace lockscope
