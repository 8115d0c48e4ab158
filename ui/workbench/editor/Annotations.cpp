#include "ui/workbench/editor/Annotations.h"

#include "core/base/Bytes.h"
#include "core/base/DisplayWidth.h"
#include "core/base/KeyValuePairs.h"

namespace lockscope {
namespace {

constexpr qsizetype maxAnnotatedLines = 2000;
constexpr qsizetype maxValuesPerLine = 24;

QString formatBoundValue(const ArgumentReference& reference, const ScriptAnalysis& analysis)
{
    const QString name = analysis.model->directives().getArgumentName(reference.table, reference.index);
    return (name.isEmpty() ? name : name + ": ") + toQuotedText(*reference.getBoundValue(analysis.call), 28);
}

/// Returns a row with each value aligned below its reference. Returns an empty string if the values would overlap, or
/// if the line wraps or contains a tab or non-ASCII byte.
QString formatAlignedValues(const QList<ArgumentReference>& references, const ScriptAnalysis& analysis, int columnCount)
{
    const ScriptCall& call = analysis.call;
    const qsizetype lineStart = call.script.lastIndexOf('\n', references.first().node->span.begin) + 1;
    const QByteArray line = call.script.mid(lineStart, columnCount + 1).split('\n').first();
    if (line.size() > columnCount
        || std::ranges::any_of(line, [](char byte) { return byte == '\t' || uchar(byte) > '~'; }))
        return {};
    QString row;
    for (const ArgumentReference& reference : references) {
        const qsizetype gap = reference.node->span.begin - lineStart - getDisplayWidth(row);
        if (gap < (row.isEmpty() ? 0 : 1) || gap > columnCount)
            return {};
        row += QString(gap, u' ') + formatBoundValue(reference, analysis);
    }
    return row.size() > columnCount ? QString() : row;
}

void appendValues(Annotation& annotation, const QList<ArgumentReference>& references, const ScriptAnalysis& analysis,
                  int columnCount)
{
    if (const QString row = formatAlignedValues(references, analysis, columnCount); !row.isEmpty())
        return annotation.append(row, Annotation::Value);

    QStringList listedReferences;
    int usedWidth = 0;
    for (const ArgumentReference& reference : references) {
        if (listedReferences.contains(reference.toString()))
            continue;
        listedReferences.append(reference.toString());
        const QString name = "  " + reference.toString();
        const QString value = u' ' + formatBoundValue(reference, analysis);
        const int width = getDisplayWidth(name + value);
        if (usedWidth + width > columnCount) {
            annotation.startRow();
            usedWidth = 0;
        }
        usedWidth += width;
        annotation.append(name, reference.table == ArgumentTable::Keys ? Annotation::KeyName : Annotation::ArgvName);
        annotation.append(value, Annotation::Value);
    }
}

} // namespace

void Annotation::append(const QString& fragment, Style style)
{
    text += fragment.toUtf8();
    styles.append(text.size() - styles.size(), style);
}

void Annotation::startRow()
{
    if (!text.isEmpty())
        append("\n", Value);
}

void Annotation::appendMessage(const QString& message, Style style, int columnCount)
{
    QStringList rows{style == Error ? " ■" : " ▲"};
    for (const QString& word : message.left(600).simplified().split(u' ')) {
        if (getDisplayWidth(rows.last() + word) + 2 > columnCount)
            rows.append("  ");
        rows.last() += u' ' + word;
    }
    int width = 0;
    for (const QString& row : std::as_const(rows))
        width = std::max(width, getDisplayWidth(row));
    for (const QString& row : std::as_const(rows)) {
        startRow();
        append(row + QString(width + 1 - getDisplayWidth(row), u' '), style);
    }
}

QMap<int, Annotation> createAnnotations(const ScriptAnalysis& analysis, int columnCount)
{
    QMap<int, QList<ArgumentReference>> referencesByLine;
    for (const ArgumentReference& reference : analysis.model->references()) {
        if (reference.getBoundValue(analysis.call) && referencesByLine.size() < maxAnnotatedLines
            && referencesByLine[reference.node->line].size() < maxValuesPerLine)
            referencesByLine[reference.node->line].append(reference);
    }

    QMap<int, Annotation> annotations;
    for (const auto& [line, references] : getKeyValuePairs(std::as_const(referencesByLine)))
        appendValues(annotations[line], references, analysis, columnCount);

    QSet<std::pair<int, QString>> shownMessages;
    for (const ScriptFinding& finding : analysis.findings) {
        if (finding.line == 0 || shownMessages.contains({finding.line, finding.message}))
            continue;
        shownMessages.insert({finding.line, finding.message});
        const bool isError = finding.severity == ScriptFinding::Severity::Error;
        annotations[finding.line].appendMessage(finding.message, isError ? Annotation::Error : Annotation::Warning,
                                                columnCount);
    }
    return annotations;
}

} // namespace lockscope
