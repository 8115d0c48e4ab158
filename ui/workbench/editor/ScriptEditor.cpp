#include "ui/workbench/editor/ScriptEditor.h"

#include "core/base/KeyValuePairs.h"
#include "core/base/Time.h"
#include "core/base/Tr.h"
#include "core/script/callparser/CommandTokenizer.h"
#include "core/script/model/ScriptDocument.h"
#include "ui/workbench/WorkbenchColors.h"
#include "ui/workbench/editor/Annotations.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>

namespace lockscope {
namespace {

enum EditorMarker {
    BreakpointDot,
    ConditionDot,
    UncoveredBackground,
    PausedArrow,
    PausedBackground,
    FailedSign,
    FailedBackground
};
enum EditorIndicator { KeysText = 8, ArgvText, ErrorLine, WarningLine };
constexpr int firstAnnotationStyle = 48;
constexpr qsizetype maxHighlightedReferences = 5000;

} // namespace

ScriptEditor::ScriptEditor(ScriptDocument& document, QWidget* parent)
    : LuaEditor(parent)
    , m_document(document)
{
    setObjectName("scriptEditor");
    setAccessibleName(Tr::tr("Lua script"));
    setAnnotationDisplay(AnnotationStandard);
    SendScintilla(SCI_ANNOTATIONSETSTYLEOFFSET, firstAnnotationStyle);
    setMarginWidth(1, 16);
    setMarginSensitivity(0, true);
    setMarginSensitivity(1, true);
    markerDefine(Circle, BreakpointDot);
    markerDefine(Rectangle, ConditionDot);
    markerDefine(Background, UncoveredBackground);
    markerDefine(RightArrow, PausedArrow);
    markerDefine(Background, PausedBackground);
    markerDefine('!', FailedSign);
    markerDefine(Background, FailedBackground);
    indicatorDefine(TextColorIndicator, KeysText);
    indicatorDefine(TextColorIndicator, ArgvText);
    indicatorDefine(SquiggleIndicator, ErrorLine);
    indicatorDefine(SquiggleIndicator, WarningLine);
    ScriptEditor::applyAppearance();

    m_debounceTimer.setSingleShot(true);
    connect(&m_debounceTimer, &QTimer::timeout, this, &ScriptEditor::updateDecorations);
    connect(&document, &ScriptDocument::analysed, this, &ScriptEditor::updateDecorations);
    connect(this, &QsciScintillaBase::SCN_ZOOM, this, &ScriptEditor::updateDecorations);
    connect(this, &QsciScintilla::marginClicked, this, [this](int, int row, Qt::KeyboardModifiers modifiers) {
        modifiers.testFlag(Qt::ShiftModifier) ? emit conditionRequested(row + 1) : toggleBreakpoint(row + 1);
    });
    connect(this, &LuaEditor::edited, this, [this] {
        m_debounceTimer.start(350ms);
        m_document.setScript(getScript());
    });
    connect(&document, &ScriptDocument::changed, this, [this] {
        setScript(m_document.getDisplayedScript());
        setFailedLine(0);
    });
}

void ScriptEditor::commitInput()
{
    if (hasFocus())
        QGuiApplication::inputMethod()->commit();
}

QMap<int, QByteArray> ScriptEditor::getBreakpoints() const
{
    QMap<int, QByteArray> conditionsByLine;
    for (const auto& [handle, condition] : getKeyValuePairs(m_conditions)) {
        if (const int row = markerLine(handle); row >= 0)
            conditionsByLine.insert(row + 1, condition);
    }
    return conditionsByLine;
}

void ScriptEditor::toggleBreakpoint(int line)
{
    if (!getBreakpoints().contains(line))
        return setBreakpoint(line, {});
    removeBreakpoint(line);
    emit breakpointsChanged();
}

void ScriptEditor::setBreakpoint(int line, const QByteArray& condition)
{
    removeBreakpoint(line);
    m_conditions.insert(markerAdd(line - 1, condition.isEmpty() ? BreakpointDot : ConditionDot), condition);
    emit breakpointsChanged();
}

void ScriptEditor::removeBreakpoint(int line)
{
    for (const int handle : m_conditions.keys()) {
        if (markerLine(handle) == line - 1) {
            markerDeleteHandle(handle);
            m_conditions.remove(handle);
        }
    }
}

void ScriptEditor::setUncoveredLines(const QList<int>& lines)
{
    markerDeleteAll(UncoveredBackground);
    for (const int line : lines)
        markerAdd(line - 1, UncoveredBackground);
}

void ScriptEditor::setPausedLine(int line)
{
    markLine(line, PausedArrow, PausedBackground);
}

void ScriptEditor::setFailedLine(int line)
{
    markLine(std::min(line, lines()), FailedSign, FailedBackground);
}

int ScriptEditor::getPausedLine() const
{
    return markerFindNext(0, 1 << PausedArrow) + 1;
}

int ScriptEditor::getFailedLine() const
{
    return markerFindNext(0, 1 << FailedSign) + 1;
}

void ScriptEditor::markLine(int line, int symbolMarker, int backgroundMarker)
{
    for (const int marker : {symbolMarker, backgroundMarker}) {
        markerDeleteAll(marker);
        if (line > 0)
            markerAdd(line - 1, marker);
    }
    if (line > 0)
        SendScintilla(SCI_ENSUREVISIBLEENFORCEPOLICY, line - 1);
}

void ScriptEditor::paste()
{
    const QByteArray text = QGuiApplication::clipboard()->text().toUtf8();
    const auto isCall = [&](const ParsedEvalCommand& parsedCommand) {
        return parsedCommand.hasUsableCall() && parsedCommand.call.script != normalizePastedText(text);
    };
    if (std::ranges::any_of(parseEvalCommands(text), isCall))
        return emit commandPasted(text);
    const bool isFullReplacement =
        SendScintilla(SCI_GETSELECTIONEND) - SendScintilla(SCI_GETSELECTIONSTART) == length();
    LuaEditor::paste();
    if (isFullReplacement)
        m_document.hideIndent();
}

void ScriptEditor::keyPressEvent(QKeyEvent* event)
{
    event->matches(QKeySequence::Paste) ? paste() : LuaEditor::keyPressEvent(event);
}

void ScriptEditor::resizeEvent(QResizeEvent* event)
{
    LuaEditor::resizeEvent(event);
    if (event->size().width() != event->oldSize().width() && !m_debounceTimer.isActive())
        m_debounceTimer.start(0ms);
}

void ScriptEditor::applyAppearance()
{
    LuaEditor::applyAppearance();
    const Theme& colors = getTheme();
    defineStyle(firstAnnotationStyle + Annotation::Value, colors.muted, colors.surface);
    defineStyle(firstAnnotationStyle + Annotation::KeyName, getTableColor(ArgumentTable::Keys), colors.surface);
    defineStyle(firstAnnotationStyle + Annotation::ArgvName, getTableColor(ArgumentTable::Argv), colors.surface);
    defineStyle(firstAnnotationStyle + Annotation::Error, colors.danger, colors.dangerBackground);
    defineStyle(firstAnnotationStyle + Annotation::Warning, colors.warning, colors.warningBackground);
    setIndicatorForegroundColor(getTableColor(ArgumentTable::Keys), KeysText);
    setIndicatorForegroundColor(getTableColor(ArgumentTable::Argv), ArgvText);
    setIndicatorForegroundColor(colors.danger, ErrorLine);
    setIndicatorForegroundColor(colors.warning, WarningLine);

    for (const auto& [marker, color] : {std::pair(BreakpointDot, colors.danger),
                                        {ConditionDot, colors.warning},
                                        {UncoveredBackground, colors.warningBackground},
                                        {PausedArrow, colors.accent},
                                        {PausedBackground, colors.accentBackground},
                                        {FailedBackground, colors.dangerBackground}}) {
        setMarkerForegroundColor(color, marker);
        setMarkerBackgroundColor(color, marker);
    }
    setMarkerForegroundColor(colors.danger, FailedSign);
    setMarkerBackgroundColor(colors.panel, FailedSign);
    m_debounceTimer.start(0ms);
}

void ScriptEditor::updateDecorations()
{
    if (!m_document.isAnalysed())
        return;
    showIndicators();
    if (!m_debounceTimer.isActive())
        showAnnotations();
}

void ScriptEditor::showIndicators()
{
    const auto fillIndicator = [this](int indicator, const lua::SourceSpan& span) {
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(SCI_INDICATORFILLRANGE, span.begin, span.end - span.begin);
    };
    for (const int indicator : {KeysText, ArgvText, ErrorLine, WarningLine}) {
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(SCI_INDICATORCLEARRANGE, 0, length());
    }
    const ScriptAnalysis& analysis = m_document.analysis();
    for (const ArgumentReference& reference : analysis.model->references().mid(0, maxHighlightedReferences))
        fillIndicator(reference.table == ArgumentTable::Keys ? KeysText : ArgvText, reference.node->span);
    for (const ScriptFinding& finding : analysis.findings)
        fillIndicator(finding.severity == ScriptFinding::Severity::Error ? ErrorLine : WarningLine, finding.span);
}

void ScriptEditor::showAnnotations()
{
    constexpr int sampleLength = 20;
    const long sampleWidth =
        SendScintilla(SCI_TEXTWIDTH, uintptr_t(firstAnnotationStyle), QByteArray(sampleLength, 'm').constData());
    // Always subtract the scroll bar's width; otherwise showing and hiding it could rewrap the rows in an infinite
    // loop.
    const int availableWidth = width() - marginWidth(0) - marginWidth(1) - 32;
    const int columnCount = std::max(24, int(availableWidth * sampleLength / std::max(sampleWidth, 1L)));

    SendScintilla(SCI_ANNOTATIONCLEARALL);
    const QMap<int, Annotation> annotations = createAnnotations(m_document.analysis(), columnCount);
    for (const auto& [line, annotation] : getKeyValuePairs(annotations)) {
        const auto row = uintptr_t(std::min(line, lines()) - 1);
        SendScintilla(SCI_ANNOTATIONSETTEXT, row, annotation.text.constData());
        SendScintilla(SCI_ANNOTATIONSETSTYLES, row, annotation.styles.constData());
    }
}

} // namespace lockscope
